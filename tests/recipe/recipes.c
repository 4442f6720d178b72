#include <glib/gstdio.h>
#include <string.h>

#include "image/lock.h"
#include "image/stencil.h"

#define FIXTURE SOURCE_ROOT "/tests/recipe/format-1.json"
#define BY_COLOUR "match-subjects=0"

static MotleyRecipe *
parsed (const char *text)
{
  g_autoptr (GError) error = NULL;
  MotleyRecipe *recipe = motley_recipe_from_json (text, -1, &error);
  g_assert_no_error (error);
  return recipe;
}

static void
assert_refused (const char *text, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (motley_recipe_from_json (text, -1, &error));
  g_assert_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM);
  if (strstr (error->message, cause) == NULL)
    g_test_fail_printf ("No “%s” in: %s", cause, error->message);
}

static void
assert_settings (const MotleyParams *params, const char *options)
{
  MotleyParams wanted = motley_params_default ();
  g_assert_true (motley_params_parse (&wanted, options, NULL, NULL));
  g_autofree char *a = motley_params_to_options (params), *b = motley_params_to_options (&wanted);
  g_assert_cmpstr (a, ==, b);
}

/* For a format that had no print grain. */
static void
assert_settings_and (const MotleyParams *params, const char *options, const char *more)
{
  g_autofree char *all = g_strconcat (options, " print-grain=none ", more, NULL);
  assert_settings (params, all);
}

static void
assert_identity (const MotleyIdentity *identity, MotleyIdentity wanted)
{
  g_assert_cmpint (identity->kind, ==, wanted.kind);
  g_assert_cmpstr (identity->name, ==, wanted.name);
  g_autofree char *path =
      wanted.path != NULL ? g_strdelimit (g_strdup (wanted.path), "/", G_DIR_SEPARATOR) : NULL;
  g_assert_cmpstr (identity->path, ==, path);
  g_assert_cmpuint (identity->tattoo, ==, wanted.tattoo);
  g_assert_cmpstr (identity->digest, ==, wanted.digest);
  g_assert_cmpmem (&identity->crop, sizeof (MotleyRect), &wanted.crop, sizeof (MotleyRect));
}

static void
assert_mask (const MotleyLock *lock, const guint8 *wanted, int wanted_width, int wanted_height)
{
  int width, height;
  const guint8 *mask = motley_lock_get_mask (lock, &width, &height);
  g_assert_cmpint (width, ==, wanted_width);
  g_assert_cmpmem (mask, width * height, wanted, wanted_width * wanted_height);
}

/* `newer` has the settings that came with format 3, which are the same in the recipe and its locks. */
static void
assert_is_fixture (const MotleyRecipe *recipe, gboolean has_paths, const char *newer)
{
  assert_settings_and (
      &recipe->params,
      "diversity=12.5 strength=0.8 stroke-size=1.5 keep-colors=0.25 seed=7 method=avatar "
      "palette-turn=0.75 detail=0.1 style-turns=1 seamless=1 vary=0.3 vary-seed=99 "
      "diversifier=ssn+top-k dfp=0.00001 patch-size=5 style-weights=3,1,1,0.5 weigh-search=0 "
      "keep-horizons=0 patch-joints=0",
      newer);
  assert_identity (recipe->content, (MotleyIdentity){ MOTLEY_IDENTITY_LAYER, .name = "Grand-mère “<b>” 100%s",
                                                      .tattoo = 4000000000, .digest = "c0" });
  const MotleyIdentity styles[] = {
    { MOTLEY_IDENTITY_FILE, .name = "梵高.jpg", has_paths ? "/pictures/梵高.jpg" : NULL, .digest = "51",
      .crop = { 10, 20, 300, 400 } },
    { MOTLEY_IDENTITY_FOLDER, .name = "caf?", has_paths ? "/pictures/caf\xe9" : NULL, .digest = "52" },
    { MOTLEY_IDENTITY_BUNDLED, .name = "harvest.jpg", "harvest.jpg", .digest = "53" },
    { MOTLEY_IDENTITY_LAYER, .name = "Sky", .tattoo = 12 },
  };
  g_assert_cmpuint (recipe->styles->len, ==, G_N_ELEMENTS (styles));
  for (guint i = 0; i < recipe->styles->len; i++)
    assert_identity (recipe->styles->pdata[i], styles[i]);
  assert_settings_and (motley_lock_get_held_params (recipe->lock),
                       "diversity=4 strength=0.6 seed=3 method=wct keep-horizons=0", newer);
  assert_mask (recipe->lock, (guint8[]){ 0, 255 }, 2, 1);
  const MotleyLock *first = motley_lock_get_held_lock (recipe->lock);
  assert_settings_and (motley_lock_get_held_params (first), "diversity=3 strength=0.5 seed=2 keep-horizons=0",
                       newer);
  assert_mask (first, (guint8[12]){ [0] = 255, [2] = 255, [5] = 255, [11] = 255 }, 4, 3);
  g_assert_null (motley_lock_get_held_lock (first));
  g_assert_cmpstr (recipe->model_hash, ==, "0123abcd");
}

static void
test_format_1_opens_whole (void)
{
  g_autoptr (MotleyRecipe) recipe = motley_recipe_load (FIXTURE, NULL);
  assert_is_fixture (recipe, TRUE, BY_COLOUR);
  g_autoptr (MotleyRecipe) copy = motley_recipe_copy (recipe);
  g_autofree char *text = motley_recipe_to_json (copy);
  g_autoptr (MotleyRecipe) again = motley_recipe_from_json (text, strlen (text) + 1, NULL);
  assert_is_fixture (again, TRUE, BY_COLOUR);
}

static void
test_format_2_opens_whole (void)
{
  g_autofree char *stored = NULL;
  g_assert_true (g_file_get_contents (SOURCE_ROOT "/tests/recipe/format-2.json", &stored, NULL, NULL));
  g_autoptr (MotleyRecipe) recipe = parsed (stored);
  assert_is_fixture (recipe, FALSE, BY_COLOUR);
  assert_identity (recipe->lock->held_styles.identities->pdata[0],
                   (MotleyIdentity){ MOTLEY_IDENTITY_FILE, .name = "before.png", .digest = "54" });
  g_assert_null (recipe->lock->held_lock->held_styles.identities);
  g_autofree char *text = motley_recipe_to_json (recipe);
  g_assert_nonnull (strstr (text, "before.png"));
}

static void
test_format_3_opens_whole (void)
{
  g_autoptr (MotleyRecipe) recipe = motley_recipe_load (SOURCE_ROOT "/tests/recipe/format-3.json", NULL);
  assert_is_fixture (recipe, FALSE, "match-subjects=0.4 keep-tones=0.6");
}

static void
assert_stencil (const MotleyStencil *stencil, int width, int height, const guint8 *cells,
                const guint32 *colours, int colour_count)
{
  g_autoptr (MotleyStencil) wanted = motley_stencil_new (cells, width, height, colours, colour_count, NULL);
  g_assert_nonnull (wanted);
  g_assert_true (stencil_equal (stencil, wanted));
}

static void
assert_is_guided_fixture (const MotleyRecipe *recipe)
{
  assert_is_fixture (recipe, FALSE, "match-subjects=0.4 keep-tones=0.6");
  g_assert_true (recipe->content->is_visible);
  assert_stencil (recipe->guides.guide, 3, 2, (guint8[]){ 0, 1, 2, 2, 1, 0 },
                  (guint32[]){ 0xff0000, 0x00c8ff }, 2);
  assert_stencil (recipe->guides.protect, 2, 2, (guint8[]){ 0, 85, 170, 255 }, NULL, 0);
  assert_stencil (recipe->guides.selection, 1, 2, (guint8[]){ 255, 7 }, NULL, 0);
  const MotleyIdentity *file = recipe->styles->pdata[0], *folder = recipe->styles->pdata[1];
  g_assert_null (file->guides);
  g_assert_cmpuint (folder->guides->len, ==, 2);
  g_assert_null (folder->guides->pdata[0]);
  assert_stencil (folder->guides->pdata[1], 2, 1, (guint8[]){ 2, 1 }, (guint32[]){ 0, 0xff0000 }, 2);
  assert_stencil (recipe->lock->held_guides.guide, 1, 1, (guint8[]){ 1 }, (guint32[]){ 0x0000ff }, 1);
  assert_stencil (recipe->lock->held_guides.protect, 2, 1, (guint8[]){ 255, 0 }, NULL, 0);
  g_assert_true (guides_equal (&recipe->lock->held_lock->held_guides, &(MotleyGuides){ 0 }));
}

static void
test_format_4_opens_whole (void)
{
  g_autoptr (MotleyRecipe) recipe = motley_recipe_load (SOURCE_ROOT "/tests/recipe/format-4.json", NULL);
  assert_is_guided_fixture (recipe);
  g_autoptr (MotleyRecipe) copy = motley_recipe_copy (recipe);
  g_autofree char *text = motley_recipe_to_json (copy);
  g_autoptr (MotleyRecipe) again = parsed (text);
  assert_is_guided_fixture (again);
}

static void
test_format_5_opens_whole (void)
{
  g_autoptr (MotleyRecipe) stored = motley_recipe_load (SOURCE_ROOT "/tests/recipe/format-5.json", NULL);
  g_autoptr (MotleyRecipe) copy = motley_recipe_copy (stored);
  g_autofree char *text = motley_recipe_to_json (copy);
  g_autoptr (MotleyRecipe) recipe = parsed (text);
  g_assert_cmpstr (recipe->content->fingerprint, ==, "8x8:a0f");
  g_assert_cmpint (recipe->first_frame, ==, 3);
  g_assert_cmpint (recipe->last_frame, ==, 7);
  g_assert_cmpfloat (recipe->frame_rate, ==, 12.5);
  assert_identity (recipe->keys, (MotleyIdentity){ MOTLEY_IDENTITY_FOLDER, .name = "keys", .digest = "4b" });
  g_assert_true (recipe->params.steady);
  g_assert_cmpfloat (recipe->params.bare_paper, ==, 0.35);
  g_assert_true (recipe->params.true_scale);
  recipe->params.steady = recipe->params.true_scale = FALSE;
  recipe->params.bare_paper = 0;
  assert_is_guided_fixture (recipe);
  assert_refused ("{'format': 5, 'frames': [3, 2]}", "“frames”");
  assert_refused ("{'format': 5, 'frame-rate': 0}", "“frame-rate”");
}

static void
test_format_6_opens_whole (void)
{
  g_autoptr (MotleyRecipe) stored = motley_recipe_load (SOURCE_ROOT "/tests/recipe/format-6.json", NULL);
  g_autofree char *text = motley_recipe_to_json (stored);
  g_autoptr (MotleyRecipe) recipe = parsed (text);
  assert_settings (
      &recipe->params,
      "scale=2.5 print-grain=paper rough-edge=0.25 seamless=across patch-joints=0 diversity=9 strength=0.5");
  assert_settings (motley_lock_get_held_params (recipe->lock), "diversity=3 strength=0.5 seamless=1");
  g_assert_nonnull (strstr (text, "\"seamless\": 1,"));
  assert_refused ("{'format': 6, 'settings': {'seamless': 2}}", "0, 1, across, down");
}

static void
test_match_subjects_may_be_typed_into_an_old_preset (void)
{
  g_autoptr (MotleyRecipe) recipe = parsed ("{'format': 2, 'settings': {'match-subjects': 0.5}}");
  assert_settings (&recipe->params, "match-subjects=0.5 print-grain=none");
}

/* A typed preset leaves most settings out. If a default changes, older formats need a migration. */
static void
test_what_a_format_leaves_out_never_changes (void)
{
  for (int format = 1; format <= MOTLEY_RECIPE_FORMAT; format++)
    {
      g_autofree char *text = g_strdup_printf ("{'format': %d}", format);
      g_autoptr (MotleyRecipe) recipe = parsed (text);
      g_autofree char *written = motley_recipe_to_json (recipe);
      g_autoptr (MotleyRecipe) resolved = parsed (written);
      g_autofree char *wanted = g_strdup_printf (
          "diversity=13 strength=0.75 stroke-size=1 keep-colors=0 seed=1 method=brush palette-turn=1 "
          "detail=0.5 style-turns=0 seamless=0 vary=0 vary-seed=0 diversifier=ssn dfp=0 patch-size=default "
          "weigh-search=1 keep-horizons=%d keep-tones=0 match-subjects=%s scale=1 rough-edge=0 "
          "patch-joints=1 print-grain=%s",
          format > 1, format > 2 ? "0.75" : "0", format > 5 ? "auto" : "none");
      assert_settings (&resolved->params, wanted);
    }
}

static MotleyParams
random_params (void)
{
  MotleyParams params = motley_params_default ();
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (info->kind == MOTLEY_PARAM_REAL)
      motley_params_set (
          &params, info,
          g_test_rand_double_range (info->lowest, info->highest) / (g_test_rand_bit () ? 1 : 1e9), NULL);
    else if (info->kind != MOTLEY_PARAM_TEXT && info->group != MOTLEY_GROUP_SCRIPT)
      motley_params_set (&params, info, g_test_rand_int_range (0, MAX (info->highest, 5)), NULL);
  return params;
}

static void
test_any_settings_and_masks_come_back (void)
{
  for (int round = 0; round < 100; round++)
    {
      MotleyParams params = random_params (), held = random_params ();
      guint8 mask[40 * 40];
      int width = g_test_rand_int_range (1, 40), height = g_test_rand_int_range (1, 40);
      for (gsize i = 0; i < sizeof mask; i++)
        mask[i] = g_test_rand_bit () ? 255 : 0;
      g_autoptr (MotleyLock) lock = motley_lock_new (mask, width, height, &held, NULL, NULL);
      g_autoptr (MotleyRecipe) recipe = motley_recipe_new (&params, lock);
      g_autofree char *text = motley_recipe_to_json (recipe), *options = motley_params_to_options (&params),
                      *held_options = motley_params_to_options (&held);
      g_autoptr (MotleyRecipe) again = parsed (text);
      assert_settings (&again->params, options);
      assert_settings (motley_lock_get_held_params (again->lock), held_options);
      assert_mask (again->lock, mask, width, height);
    }
}

/* With runs of every length, from noise to one flat area. */
static MotleyStencil *
random_stencil (int colour_count)
{
  guint8 cells[70 * 70];
  guint32 colours[MOTLEY_MOST_GUIDE_COLOURS];
  for (int i = 0; i < colour_count; i++)
    colours[i] = g_test_rand_int ();
  int run = 1 << g_test_rand_int_range (0, 14), levels = colour_count > 0 ? colour_count + 1 : 256;
  for (gsize i = 0; i < sizeof cells; i++)
    cells[i] = i > 0 && g_test_rand_int_range (0, run) > 0 ? cells[i - 1] : g_test_rand_int_range (0, levels);
  return motley_stencil_new (cells, g_test_rand_int_range (1, 71), g_test_rand_int_range (1, 71), colours,
                             colour_count, NULL);
}

static void
test_any_stencils_come_back (void)
{
  MotleyParams params = motley_params_default ();
  for (int round = 0; round < 100; round++)
    {
      g_autoptr (MotleyRecipe) recipe = motley_recipe_new (&params, NULL);
      recipe->guides.guide = random_stencil (1 + round % MOTLEY_MOST_GUIDE_COLOURS);
      recipe->guides.protect = round % 3 > 0 ? random_stencil (0) : NULL;
      recipe->guides.selection = round % 5 > 0 ? random_stencil (0) : NULL;
      g_autofree char *text = motley_recipe_to_json (recipe);
      g_autoptr (MotleyRecipe) again = parsed (text);
      g_assert_true (guides_equal (&again->guides, &recipe->guides));
    }
}

static void
test_the_longest_chain_comes_back (void)
{
  MotleyParams params = motley_params_default ();
  g_autoptr (MotleyRecipe) recipe = motley_recipe_new (&params, NULL);
  for (params.seed = 1; params.seed <= MOTLEY_MOST_LOCKS; params.seed++)
    {
      g_autoptr (MotleyLock) earlier = recipe->lock;
      recipe->lock = motley_lock_new ((guint8[]){ 255, 0 }, 2, 1, &params, earlier, NULL);
    }
  g_autofree char *text = motley_recipe_to_json (recipe);
  g_autoptr (MotleyRecipe) again = parsed (text);
  int seed = MOTLEY_MOST_LOCKS;
  for (const MotleyLock *lock = again->lock; lock != NULL; lock = motley_lock_get_held_lock (lock))
    g_assert_cmpint (motley_lock_get_held_params (lock)->seed, ==, seed--);
  g_assert_cmpint (seed, ==, 0);
}

static void
test_defaults_are_resolved_and_the_run_is_left_out (void)
{
  MotleyParams params = motley_params_default ();
  g_assert_true (
      motley_params_parse (&params, "count=9 threads=3 heat-map=x.png lock-mask=m.png", NULL, NULL));
  g_autoptr (MotleyRecipe) recipe = motley_recipe_new (&params, NULL);
  g_autofree char *text = motley_recipe_to_json (recipe);
  g_autoptr (MotleyRecipe) again = parsed (text);
  g_assert_cmpfloat (again->params.diversity, ==,
                     motley_params_get (&params, motley_param_find ("diversity")));
  g_assert_cmpfloat (again->params.strength, ==, motley_params_get (&params, motley_param_find ("strength")));
  again->params.diversity = again->params.strength = MOTLEY_METHOD_DEFAULT;
  assert_settings (&again->params, "");
}

static void
test_typed_presets (void)
{
  static const char *const texts[] = {
    "\ufeff{\r\n\t\"format\": 1,\r\n\"settings\": {\"strength\": 0.5, \"method\": \"wct\"}}\r\n",
    "  {\"format\"\u00a0:\u202f1 , \"settings\": {\" strength \": \" 0.5\", \"method\": \"WCT \"}}  ",
    "{'format': 1.0, 'settings': {'strength': 0.5, 'method': 'wct'}, 'model-hash': null}",
    "{“format”: “1”, “settings”: {„strength“: 0.5, ‘method’: 'wct'}}",
    "{“format\": 1, \"settings\": {\"strength\": 5e-1, \"method\": \"wct\", \"seamless\": false}}",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (MotleyRecipe) recipe = parsed (texts[i]);
      assert_settings (&recipe->params,
                       "strength=0.5 method=wct keep-horizons=0 print-grain=none " BY_COLOUR);
    }
}

static void
test_refusals_name_the_cause (void)
{
  static const char *const cases[][2] = {
    { "'settings': {'heat-map': 'x.png'}", "cannot set heat-map" },
    { "'settings': {'count': 1000}", "cannot set count" },
    { "'settings': {'lock-mask': 'x.png'}", "cannot set lock-mask" },
    { "'settings': {'model': '.'}", "is gone" },
    { "'settings': {'strength': 2}", "strength must be from 0 to 1" },
    { "'settings': {'strength': '0,5'}", "“0,5”" },
    { "'settings':\n\n{'strength': 0,5}", "Line 3" },
    { "'settings': {'strenght': 1}", "“strenght”" },
    { "'settings': {'seed': [1]}", "“seed”" },
    { "'settings': {'seed': null}", "“seed”" },
    { "'setings': {}", "“setings”" },
    { "'styles': 'a.jpg'", "“styles”" },
    { "'styles': [{'kind': 'url', 'path': 'a'}]", "“kind”" },
    { "'styles': [{'kind': 'file'}]", "“path”" },
    { "'styles': [{'kind': 'file', 'path': 'a', 'crop': [0, 0, -1, 5]}]", "“crop”" },
    { "'locks': [{'width': 100000, 'height': 100000, 'mask': ''}]", "“width”" },
    { "'locks': [{'width': 9, 'height': 9, 'mask': 'eJxjAgAAAwAD'}]", "“mask”" },
    { "'name': 'caf\xe9'", "UTF-8" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("{'format': 1, ", cases[i][0], "}", NULL);
      assert_refused (text, cases[i][1]);
    }
  assert_refused ("", "empty");
  assert_refused ("[1]", "“format”");
  assert_refused ("{'format': 7, 'novelty': 1}", "newer Motley");
  g_autofree char *deep = g_strnfill (1000000, '[');
  assert_refused (deep, "larger than any recipe");
}

static void
test_damaged_stencils_are_refused (void)
{
  static const char *const cases[][2] = {
    { "'protect': {'width': 2, 'height': 1, 'cells': 'eJxjAgAAAwAD'}", "“cells”" }, /* one cell: 2 */
    { "'protect': {'width': 1, 'height': 1, 'cells': 'eJxjAgAA'}", "“cells”" },
    { "'protect': {'width': 1, 'height': 1, 'cells': 'eJxjAgAAAwAE'}", "“cells”" },
    { "'protect': {'width': 1, 'height': 1, 'cells': 'eJxT5QAAAFQALg=='}", "“cells”" }, /* two cells */
    { "'protect': {'width': 1, 'height': 1, 'cells': ''}", "“cells”" },
    { "'protect': {'width': 1, 'height': 1}", "“cells”" },
    { "'protect': {'width': 1, 'height': 1, 'colours': ['#ff0000'], 'cells': 'eJxjAgAAAwAD'}", "“colours”" },
    { "'protect': 'face.png'", "“protect”" },
    { "'selection': {'width': 5000, 'height': 1, 'cells': ''}", "“width”" },
    { "'selection': {'width': 1, 'height': 0, 'cells': ''}", "“height”" },
    { "'guide': {'width': 1, 'height': 1, 'cells': 'eJxjAgAAAwAD'}", "“colours”" },
    { "'guide': {'width': 1, 'height': 1, 'colours': ['red'], 'cells': 'eJxjAgAAAwAD'}", "“colours”" },
    { "'guide': {'width': 1, 'height': 1, 'colours': ['#ff0000'], 'cells': 'eJxjAgAAAwAD'}", "“cells”" },
    { "'styles': [{'kind': 'file', 'name': 'a', 'guides': [7]}]", "“guides”" },
    { "'locks': [{'width': 2, 'height': 1, 'mask': 'eJxjAgAAAwAD', 'guide': []}]", "“guide”" },
    { "'settings': {'guide': 'x.png'}", "cannot set guide" },
    { "'settings': {'style-guide': 'x.png'}", "cannot set style-guide" },
    { "'settings': {'protect': 'x.png'}", "cannot set protect" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("{'format': 4, ", cases[i][0], "}", NULL);
      assert_refused (text, cases[i][1]);
    }
}

static void
test_files (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL),
                  *presets = g_build_filename (folder, "presets", NULL),
                  *path = g_build_filename (presets, "a.json", NULL),
                  *style = g_build_filename (folder, "s", NULL);
  g_autoptr (MotleyRecipe) fixture = motley_recipe_load (FIXTURE, NULL);
  g_assert_true (motley_recipe_save (fixture, path, NULL));
  g_autoptr (MotleyRecipe) saved = motley_recipe_load (path, NULL);
  assert_is_fixture (saved, TRUE, BY_COLOUR);

  g_autofree char *xmp = motley_recipe_to_xmp (fixture),
                  *picture = g_strconcat ("\x89<x:xmpmeta>another</x:xmpmeta>", xmp, "\xff", NULL);
  g_file_set_contents (path, picture, -1, NULL);
  g_autoptr (MotleyRecipe) embedded = motley_recipe_load (path, NULL);
  assert_is_fixture (embedded, FALSE, BY_COLOUR);

  g_file_set_contents (path, "{'format': 1, 'styles': [{'kind': 'file', 'path': '../s'}]}", -1, NULL);
  g_autoptr (MotleyRecipe) relative = motley_recipe_load (path, NULL);
  assert_identity (relative->styles->pdata[0],
                   (MotleyIdentity){ MOTLEY_IDENTITY_FILE, .name = "s", .path = style });
  g_assert_null (motley_identity_locate (relative->styles->pdata[0], NULL));
  g_file_set_contents (style, "", 0, NULL);
  g_autofree char *found = motley_identity_locate (relative->styles->pdata[0], NULL);
  g_assert_cmpstr (found, ==, style);
  g_assert_cmpint (g_remove (style) | g_remove (path) | g_rmdir (presets) | g_rmdir (folder), ==, 0);
}

static void
test_changes (void)
{
  g_autoptr (MotleyRecipe) then = motley_recipe_load (FIXTURE, NULL);
  g_autoptr (MotleyRecipe) now = motley_recipe_copy (then);
  g_clear_pointer (&now->content->digest, g_free);
  g_assert_null (motley_recipe_changes (then, now));
  ((MotleyIdentity *) now->styles->pdata[2])->digest[0] = now->model_hash[0] = 'x';
  g_autofree char *changes = motley_recipe_changes (then, now);
  g_assert_cmpstr (changes, ==,
                   "The style “harvest.jpg” has changed since the recipe was made.\n"
                   "The model is not the one that the recipe was made with.");
}

int
main (int argc, char **argv)
{
  g_setenv ("XDG_STATE_HOME", "/dev/null", TRUE); /* keeps the fixtures' paths out of the index */
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/format_1_opens_whole", test_format_1_opens_whole);
  g_test_add_func ("/format_2_opens_whole", test_format_2_opens_whole);
  g_test_add_func ("/format_3_opens_whole", test_format_3_opens_whole);
  g_test_add_func ("/format_4_opens_whole", test_format_4_opens_whole);
  g_test_add_func ("/format_5_opens_whole", test_format_5_opens_whole);
  g_test_add_func ("/format_6_opens_whole", test_format_6_opens_whole);
  g_test_add_func ("/match_subjects_may_be_typed_into_an_old_preset",
                   test_match_subjects_may_be_typed_into_an_old_preset);
  g_test_add_func ("/what_a_format_leaves_out_never_changes", test_what_a_format_leaves_out_never_changes);
  g_test_add_func ("/any_settings_and_masks_come_back", test_any_settings_and_masks_come_back);
  g_test_add_func ("/any_stencils_come_back", test_any_stencils_come_back);
  g_test_add_func ("/the_longest_chain_comes_back", test_the_longest_chain_comes_back);
  g_test_add_func ("/defaults_are_resolved_and_the_run_is_left_out",
                   test_defaults_are_resolved_and_the_run_is_left_out);
  g_test_add_func ("/typed_presets", test_typed_presets);
  g_test_add_func ("/refusals_name_the_cause", test_refusals_name_the_cause);
  g_test_add_func ("/damaged_stencils_are_refused", test_damaged_stencils_are_refused);
  g_test_add_func ("/files", test_files);
  g_test_add_func ("/changes", test_changes);
  return g_test_run ();
}
