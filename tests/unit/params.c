/* Settings and their text form. */
#include <string.h>

#include "motley.h"

static void
test_options_as_people_type_them (void)
{
  static const char *const spellings[] = {
    "strength=0.5 style='a b.png' seed=7",
    "  strength = .5   style= \"a b.png\"\tseed =7  ",
    "\xef\xbb\xbfstrength=0.5\r\nstyle=a' 'b.png\r\nseed=7\r\n",
#ifndef G_OS_WIN32
    "strength=0.5 style=a\\ b.png seed=7",
#endif
    "strength=“0.5” style=‘a b.png’\xc2\xa0seed=+7",
    "strength=5e-1 style=“a b.png” seed=7.0 method=BRUSH",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      MotleyParams params = motley_params_default ();
      g_autoptr (GPtrArray) styles = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GError) error = NULL;
      motley_params_parse (&params, spellings[i], styles, &error);
      g_assert_no_error (error);
      g_autofree char *text = motley_params_to_options (&params);
      g_assert_cmpstr (text, ==, "strength=0.5 seed=7");
      g_assert_cmpuint (styles->len, ==, 1);
      g_assert_cmpstr (styles->pdata[0], ==, "a b.png");
    }
}

static void
test_names_stay_as_they_are_typed (void)
{
  static const char *const cases[][2] = {
    { "style=it’s.png", "it’s.png" },
    { "style=cafe\u0301\u3000.png", "cafe\u0301\u3000.png" },
    { "style='C:\\ “a” = b\\'", "C:\\ “a” = b\\" },
    { "style=‘it's = “a”’", "it's = “a”" },
    { "style= \"a=b.png\"", "a=b.png" },
    { "style='C:\\O'\\''Brien\\a.png'", "C:\\O'Brien\\a.png" },
#ifdef G_OS_WIN32
    { "style=C:\\art\\a.jpg", "C:\\art\\a.jpg" },
    { "style=C:\\art\\ seed=2", "C:\\art\\" },
    { "style=\"\\\\disk\\Zoë 画\\$a\\\" seed=2", "\\\\disk\\Zoë 画\\$a\\" },
    { "style=“C:\\Users\\O'Brien\\a b.png”", "C:\\Users\\O'Brien\\a b.png" },
#endif
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GPtrArray) styles = g_ptr_array_new_with_free_func (g_free);
      g_assert_true (motley_params_parse (&(MotleyParams){ 0 }, cases[i][0], styles, NULL));
      g_assert_cmpstr (styles->pdata[0], ==, cases[i][1]);
    }
}

static void
test_bad_options_name_the_cause (void)
{
  static const char *const cases[][2] = {
    { "strength=2", "strength must be from 0 to 1" },
    { "strength=0,5", "“0,5”" },
    { "strength=nan", "strength" },
    { "strength= seed=3", "strength must be a number" },
    { "diversity=-2", "diversity" },
    { "seed=1.5", "whole" },
    { "seed=99999999999", "seed" },
    { "count=0", "count" },
    { "method=oil", "brush" },
    { "colour=1", "“colour”" },
    { "seed", "key=value" },
    { "model='open", "Cannot read the options" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      MotleyParams params = motley_params_default ();
      g_autofree char *options = g_strconcat ("keep-colors=1 ", cases[i][0], NULL);
      g_autoptr (GError) error = NULL;
      g_assert_false (motley_params_parse (&params, options, NULL, &error));
      g_assert_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM);
      g_assert_nonnull (strstr (error->message, cases[i][1]));
      g_assert_cmpfloat (params.keep_colors, ==, 0);
    }
}

static void
test_last_seed (void)
{
  MotleyParams params = motley_params_default ();
  params.seed = G_MAXINT32;
  g_assert_true (motley_params_check (&params, NULL));
  params.count = 2;
  g_assert_false (motley_params_check (&params, NULL));
}

static void
test_any_settings_survive_as_text (void)
{
  for (int trial = 0; trial < 200; trial++)
    {
      MotleyParams params = motley_params_default (), again = params;
      params.model = "it's a “model” = 100%s #1\\ \"x\"";
      for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
        if (info->kind != MOTLEY_PARAM_TEXT)
          motley_params_set (
              &params, info,
              info->kind == MOTLEY_PARAM_REAL ? g_test_rand_double () : g_test_rand_int_range (0, 6), NULL);
      g_autofree char *text = motley_params_to_options (&params);
      g_assert_true (motley_params_parse (&again, text, NULL, NULL));
      g_assert_cmpstr (again.model, ==, params.model);
      for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
        if (info->kind != MOTLEY_PARAM_TEXT)
          g_assert_cmpfloat (motley_params_get_stored (&again, info), ==,
                             motley_params_get_stored (&params, info));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/options-as-people-type-them", test_options_as_people_type_them);
  g_test_add_func ("/names-stay-as-they-are-typed", test_names_stay_as_they_are_typed);
  g_test_add_func ("/bad-options-name-the-cause", test_bad_options_name_the_cause);
  g_test_add_func ("/last-seed", test_last_seed);
  g_test_add_func ("/any-settings-survive-as-text", test_any_settings_survive_as_text);
  return g_test_run ();
}
