#include <motley.h>

static gboolean
read_stripes (const MotleyRect *rect, float *pixels, gpointer period, GError **error G_GNUC_UNUSED)
{
  for (int i = 0; i < 4 * rect->width * rect->height; i++) /* red, green, blue, alpha */
    pixels[i] = i % 4 == 3 || (rect->x + i / 4 % rect->width) / *(int *) period % 3 == i % 4;
  return TRUE;
}

int
main (void)
{
  g_autoptr (MotleyPicture) content =
      motley_picture_new ("wide", 512, 512, read_stripes, &(int){ 64 }, NULL, NULL);
  g_autoptr (MotleyPicture) style =
      motley_picture_new ("narrow", 256, 256, read_stripes, &(int){ 5 }, NULL, NULL);
  g_autoptr (MotleyPair) pair = motley_pair_new (content, &style, 1);
  MotleyParams params = motley_params_default ();
  g_autoptr (GError) error = NULL;
  int width, height;
  g_autofree float *pixels = motley_pair_preview (pair, &params, &width, &height, NULL, &error);
  pixels != NULL ? g_print ("Painted %d x %d pixels\n", width, height) : g_printerr ("%s\n", error->message);
  return pixels == NULL;
}
