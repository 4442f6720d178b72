/* Where a guided painting's strokes come from, and the maps of things. With `-m slow`, in the bundled
 * pictures too, which the command `vips` decodes. */
#include <glib/gstdio.h>
#include <math.h>

#include "image/guide.h"
#include "image/stencil.h"
#include "render/painting.h"

#define SCENE_WIDTH 200
#define SCENE_HEIGHT 160
#include "scene.h"

#define QUICK "stroke-size=2.5"
#define RED 0xff0000
#define GRID 20

/* One area, in twentieths of the sides. */
static MotleyStencil *
guide_new (MotleyRect area, guint32 colour)
{
  guint8 cells[GRID][GRID] = { 0 };
  for (int y = area.y; y < area.y + area.height; y++)
    memset (&cells[y][area.x], 1, area.width);
  return motley_stencil_new (cells[0], GRID, GRID, &colour, 1, NULL);
}

static void
add_guided_style (MotleyPair *pair, const Tensor *style, MotleyRect area, guint32 colour)
{
  g_autoptr (MotleyStencil) guide = guide_new (area, colour);
  g_autoptr (MotleyPicture) plain = picture_of (style), guided = motley_picture_new_guided (plain, guide);
  motley_pair_add_style (pair, &guided, 1);
}

/* Of the strokes on the marked area of the content, or for NULL on all of it, the share that come from a
 * marked area of the styles. */
static double
share_from_marked (MotleyPair *pair, const char *options, const MotleyStencil *area)
{
  Job job = job_start (0, NULL);
  MotleyParams params = params_from (options);
  g_autoptr (Painting) painting = painting_get (&job, pair, &params);
  g_assert_no_error (job.error);
  const AtlasPlan *plan = &painting->layout.plan;
  const Matches *matches = painting->painted.matches;
  g_autoptr (GArray) places = atlas_places (plan);
  int cell = (1 << painting->painted.level) / 2, across = atlas_extent (plan, TRUE).width / cell;
  double marked = 0, all = 0;
  for (int y = 0; y < matches->height; y++)
    for (int x = 0; x < matches->width; x++)
      {
        if (area != NULL && stencil_at (area, (x + 0.5) / matches->width, (y + 0.5) / matches->height) == 0)
          continue;
        int patch = matches->patches[y * matches->width + x], u = patch % across * cell + cell / 2,
            v = patch / across * cell + cell / 2;
        const AtlasPlace *place = &g_array_index (places, AtlasPlace, places->len - 1);
        while (place->rect.y > v)
          place--;
        double shares[2];
        atlas_trace (place, &plan->styles[place->style], u, v, shares);
        marked += style_guide_at (plan->styles[place->style].picture, shares[0], shares[1]) != 0;
        all++;
      }
  job_finish (&job, NULL);
  return marked / all;
}

SCENE_TEST (test_an_area_is_painted_from_its_partner)
{
  g_autoptr (MotleyStencil) guide = guide_new ((MotleyRect){ 0, 0, GRID, 10 }, RED);
  motley_pair_remove_styles (scene->pair);
  add_guided_style (scene->pair, scene->style, (MotleyRect){ 12, 8, 8, 12 }, RED);
  g_assert_cmpfloat (share_from_marked (scene->pair, QUICK, guide), <, 0.6);
  motley_pair_set_guides (scene->pair, &(MotleyGuides){ .guide = guide });
  const char *const settings[] = { QUICK, QUICK " seed=5 style-turns=1", QUICK " match-subjects=0" };
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    g_assert_cmpfloat (share_from_marked (scene->pair, settings[i], guide), >, 0.95);
}

SCENE_TEST (test_a_paired_style_keeps_to_its_area_beside_an_unpaired_one)
{
  g_autoptr (MotleyStencil) guide = guide_new ((MotleyRect){ 0, 0, GRID, 8 }, RED),
                            rest = guide_new ((MotleyRect){ 0, 10, GRID, 10 }, RED);
  SCOPED Tensor *other = sample_picture (&scene->job, 180, 180, 3);
  add_guided_style (scene->pair, other, (MotleyRect){ 0, 0, GRID, GRID }, RED);
  motley_pair_set_guides (scene->pair, &(MotleyGuides){ .guide = guide });
  g_assert_cmpfloat (share_from_marked (scene->pair, QUICK, guide), >, 0.95);
  g_assert_cmpfloat (share_from_marked (scene->pair, QUICK, rest), <, 0.05);
}

SCENE_TEST (test_black_is_never_used)
{
  motley_pair_remove_styles (scene->pair);
  add_guided_style (scene->pair, scene->style, (MotleyRect){ 0, 5, 10, 10 }, GUIDE_BLACK);
  const char *const settings[] = { QUICK, QUICK " method=style-swap", QUICK " method=avatar" };
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    g_assert_cmpfloat (share_from_marked (scene->pair, settings[i], NULL), ==, 0);
}

SCENE_TEST (test_guides_leave_nothing_behind)
{
  SCOPED Tensor *before = render (scene->pair, scene->content, QUICK);
  g_autoptr (MotleyStencil) mask = motley_stencil_new ((guint8[]){ 255, 0 }, 2, 1, NULL, 0, NULL);
  motley_pair_set_guides (scene->pair, &(MotleyGuides){ .protect = mask });
  SCOPED Tensor *guided = render (scene->pair, scene->content, QUICK);
  motley_pair_set_guides (scene->pair, NULL);
  SCOPED Tensor *after = render (scene->pair, scene->content, QUICK);
  g_assert_false (same_bytes (before, guided));
  g_assert_true (same_bytes (before, after));
}

SCENE_TEST (test_only_the_selection_is_painted)
{
  SCOPED Tensor *whole = render (scene->pair, scene->content, QUICK);
  g_autoptr (MotleyStencil) mask = motley_stencil_new ((guint8[]){ 255, 255, 0, 0 }, 1, 4, NULL, 0, NULL);
  motley_pair_set_guides (scene->pair, &(MotleyGuides){ .selection = mask });
  SCOPED Tensor *part = render (scene->pair, scene->content, QUICK);
  gsize size = sizeof (Pixel) * SCENE_WIDTH * SCENE_HEIGHT / 4;
  int lowest = SCENE_HEIGHT * 3 / 4;
  g_assert_cmpmem (part->values, size, whole->values, size);
  g_assert_cmpmem (pixel_row (part, lowest), size, pixel_row (scene->content, lowest), size);
}

/* The content is a blue disc on yellow, and the style has those two colours side by side. */
SCENE_TEST (test_things_follow_edges_and_show_their_pairing)
{
  const Pixel blue = { 0.1f, 0.2f, 0.7f, 1 }, yellow = { 0.9f, 0.8f, 0.2f, 1 };
  for (int y = 0; y < SCENE_HEIGHT; y++)
    for (int x = 0; x < SCENE_WIDTH; x++)
      pixel_row (scene->content, y)[x] = hypot (x - 100, y - 80) < 45 ? blue : yellow;
  for (int i = 0; i < tensor_positions (scene->style); i++)
    {
      Pixel *own = &pixel_row (scene->style, 0)[i];
      *own = 0.2f * *own + 0.8f * (i % scene->style->width < scene->style->width / 2 ? blue : yellow);
    }
  MotleyParams params = params_from (QUICK);
  g_autoptr (GPtrArray) things = motley_pair_things (scene->pair, &params, NULL, NULL);
  g_assert_cmpuint (things->len, ==, 2);
  int disc = stencil_at (things->pdata[0], 0.5, 0.5), wrong = 0;
  for (int y = 0; y < SCENE_HEIGHT; y++)
    for (int x = 0; x < SCENE_WIDTH; x++)
      wrong += (stencil_at (things->pdata[0], (x + 0.5) / SCENE_WIDTH, (y + 0.5) / SCENE_HEIGHT) == disc)
               != (hypot (x - 100, y - 80) < 45);
  g_assert_cmpint (wrong, <, SCENE_WIDTH * SCENE_HEIGHT / 50);

  /* All the content is sent to each half of the style in turn. */
  g_autoptr (MotleyStencil) guide = guide_new ((MotleyRect){ 0, 0, GRID, GRID }, RED);
  motley_pair_set_guides (scene->pair, &(MotleyGuides){ .guide = guide });
  for (int half = 0; half < 2; half++)
    {
      motley_pair_remove_styles (scene->pair);
      add_guided_style (scene->pair, scene->style, (MotleyRect){ 11 * half, 0, 9, GRID }, RED);
      g_autoptr (GPtrArray) pairing = motley_pair_pairing (scene->pair, &params, things, NULL, NULL);
      int partner = stencil_at (pairing->pdata[0], 0.5, 0.5), found[2] = { 0 };
      const MotleyStencil *style = pairing->pdata[1];
      for (int i = 0; i < style->width * style->height; i++)
        found[i % style->width >= style->width / 2] += style->cells[i] == partner;
      g_assert_cmpint (partner, >, 0);
      g_assert_cmpint (found[half], >, (gint64) 10 * found[!half]);
    }
}

static Tensor *
example_new (Job *job, const char *name)
{
  g_autofree char *path = g_strdup_printf (SOURCE_ROOT "/data/examples/%s.jpg", name), *raw = NULL,
                  *bytes = NULL, *width = NULL;
  g_close (g_file_open_tmp (NULL, &raw, NULL), NULL);
  g_assert_true (g_spawn_sync (NULL, (char *[]){ "vips", "rawsave", path, raw, NULL }, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
  g_assert_true (g_spawn_sync (NULL, (char *[]){ "vipsheader", "-f", "width", path, NULL }, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &width, NULL, NULL, NULL));
  gsize size;
  g_assert_true (g_file_get_contents (raw, &bytes, &size, NULL));
  g_remove (raw);
  int across = (int) g_ascii_strtoll (width, NULL, 10);
  Tensor *picture = constant_tensor (job, across, (int) (size / 3 / across), 4, 1);
  for (gsize i = 0; i < size; i++)
    picture->values[i / 3 * 4 + i % 3] = (guint8) bytes[i] / 255.0f;
  return picture;
}

static void
test_in_paintings (void)
{
  static const struct
  {
    const char *content, *other_style, *style;
    MotleyRect area, partner;
  } jobs[] = {
    { "mountains",
      "harvest",
      "cafe-terrace",
      { 0, 0, 20, 7 },
      { 10, 0, 5, 5 } },                                                         /* a sky over other ground */
    { "mountains", NULL, "road-to-tarascon", { 0, 0, 20, 7 }, { 0, 15, 8, 5 } }, /* ground for a sky */
    { "rocket", NULL, "harvest", { 0, 14, 20, 6 }, { 0, 0, 20, 3 } },            /* a sky for the ground */
    { "astronaut", "pere-tanguy", "church-at-auvers", { 0, 9, 14, 11 }, { 0, 0, 20, 4 } },
    { "coffee", "night-cafe", "langlois-bridge", { 0, 0, 10, 20 }, { 0, 0, 20, 20 } }, /* across a thing */
    { "chelsea", NULL, "cafe-terrace", { 6, 6, 6, 7 }, { 4, 15, 14, 5 } },             /* a small area */
  };
  for (gsize i = 0; i < G_N_ELEMENTS (jobs); i++)
    {
      Job job = job_start (0, NULL);
      SCOPED Tensor *content = example_new (&job, jobs[i].content),
                    *style = example_new (&job, jobs[i].style),
                    *other = jobs[i].other_style != NULL ? example_new (&job, jobs[i].other_style) : NULL;
      g_autoptr (MotleyPair) pair = pair_of (content, other != NULL ? other : style);
      if (other == NULL)
        motley_pair_remove_styles (pair);
      add_guided_style (pair, style, jobs[i].partner, RED);
      g_autoptr (MotleyStencil) guide = guide_new (jobs[i].area, RED);
      double unguided = share_from_marked (pair, "", guide), least = 1;
      motley_pair_set_guides (pair, &(MotleyGuides){ .guide = guide });
      for (int seed = 1; seed <= 3; seed++)
        {
          g_autofree char *options = g_strdup_printf ("seed=%d", seed);
          least = fmin (least, share_from_marked (pair, options, guide));
        }
      g_test_message ("%s in %s: at least %.1f%%, and %.1f%% unguided", jobs[i].content, jobs[i].style,
                      100 * least, 100 * unguided);
      if (least <= 0.95)
        g_test_fail ();
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  ADD (an_area_is_painted_from_its_partner);
  ADD (a_paired_style_keeps_to_its_area_beside_an_unpaired_one);
  ADD (black_is_never_used);
  ADD (guides_leave_nothing_behind);
  ADD (only_the_selection_is_painted);
  ADD (things_follow_edges_and_show_their_pairing);
  if (g_test_slow ())
    g_test_add_func ("/in-paintings", test_in_paintings);
  return g_test_run ();
}
