/* A recipe, bare or in a picture's metadata. What is accepted must come back the same from both forms. */
#include <string.h>

#include "recipe/format.h"
#include "target.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  make_warnings_fatal ();
  g_setenv ("XDG_STATE_HOME", "/dev/null", TRUE); /* keeps made-up paths out of the index */
  g_autofree char *embedded = recipe_find_in_xmp ((const char *) data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (MotleyRecipe) recipe =
      embedded != NULL ? motley_recipe_from_json (embedded, -1, &error)
                       : motley_recipe_from_json ((const char *) data, (gssize) size, &error);
  assert_explained (recipe != NULL, error);
  if (recipe == NULL)
    return 0;
  g_assert_true (recipe->params.heat_map == NULL && recipe->params.lock_mask == NULL
                 && recipe->params.guide == NULL && recipe->params.style_guide == NULL
                 && recipe->params.protect == NULL && recipe->params.count == 1);

  g_autofree char *xmp = motley_recipe_to_xmp (recipe), *found = recipe_find_in_xmp (xmp, strlen (xmp));
  g_assert_nonnull (found);
  g_autoptr (MotleyRecipe) again = motley_recipe_from_json (found, -1, &error);
  g_assert_no_error (error);
  g_autofree char *json = motley_recipe_to_json (recipe);
  g_autoptr (MotleyRecipe) preset = motley_recipe_from_json (json, -1, &error);
  g_assert_no_error (error);
  g_autofree char *json_again = motley_recipe_to_json (preset);
  g_assert_cmpstr (json, ==, json_again);
  again->params.model = recipe->params.model; /* a result has only its name */
  g_assert_true (recipe_paints_alike (recipe, again));
  return 0;
}
