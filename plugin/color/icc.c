#include "icc.h"

#include <math.h>
#include <string.h>

typedef void Profile;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Profile, cmsCloseProfile)

/* Most editors embed an sRGB profile. The rounding of a conversion from one would be enough to give
 * another picture than the same pixels with no profile. */
static gboolean
changes_nothing (const Conversion *conversion, gboolean is_grey)
{
  static const float probes[][4] = {
    { 0.8f, 0.15f, 0.15f }, { 0.15f, 0.8f, 0.15f },  { 0.15f, 0.15f, 0.8f },
    { 0.5f, 0.5f, 0.5f },   { 0.05f, 0.05f, 0.05f },
  };
  float converted[G_N_ELEMENTS (probes)][4];
  memcpy (converted, probes, sizeof probes);
  conversion_apply (conversion, converted[0], G_N_ELEMENTS (probes));
  for (gsize i = 0; i < G_N_ELEMENTS (probes); i++)
    for (int c = 0; c < 3; c++)
      if (fabsf (converted[i][c] - probes[i][is_grey ? 0 : c]) > 1 / 255.0f)
        return FALSE;
  return TRUE;
}

static Profile *
linear_srgb (void)
{
  Profile *profile = cmsCreate_sRGBProfile ();
  cmsToneCurve *line = cmsBuildGamma (NULL, 1);
  cmsWriteTag (profile, cmsSigRedTRCTag, line); /* green and blue are linked to it */
  cmsFreeToneCurve (line);
  return profile;
}

/* Little CMS accepts padding after a profile, and a length that version 4 forbids. libpng accepts neither. */
static GBytes *
tidy_copy (const guint8 *bytes, gsize size)
{
  cmsICCHeader header;
  memcpy (&header, bytes, sizeof header);
  size = CLAMP (GUINT32_FROM_BE (header.size), sizeof header, size);
  gsize length = GUINT32_FROM_BE (header.version) >> 24 >= 4 ? (size + 3) / 4 * 4 : size;
  guint8 *copy = memcpy (g_malloc0 (length), bytes, size);
  memcpy (copy, &(guint32){ GUINT32_TO_BE (length) }, sizeof header.size);
  return g_bytes_new_take (copy, length);
}

Colors
colors_from_profile (const void *bytes, gsize size, gboolean is_one_channel, gboolean is_linear)
{
  g_autoptr (Profile) own = bytes != NULL ? cmsOpenProfileFromMem (bytes, size) : NULL;
  gboolean is_grey = own != NULL && cmsGetColorSpace (own) == cmsSigGrayData && is_one_channel;
  gboolean is_rgb = own != NULL && cmsGetColorSpace (own) == cmsSigRgbData;
  if (!is_grey && !is_rgb && !is_linear)
    return (Colors){ 0 };

  g_autoptr (Profile) srgb = cmsCreate_sRGBProfile ();
  g_autoptr (Profile) profile = is_grey || is_rgb ? g_steal_pointer (&own) : linear_srgb ();
  Colors colors = { .to_srgb = conversion_new (profile, srgb) };
  if (colors.to_srgb == NULL)
    return colors;
  if (changes_nothing (colors.to_srgb, is_grey))
    g_clear_pointer (&colors.to_srgb, conversion_free);
  else if (!is_grey)
    colors.from_srgb = conversion_new (srgb, profile);
  conversion_quicken (colors.to_srgb, profile, srgb);
  conversion_quicken (colors.from_srgb, srgb, profile);
  if (is_rgb && (colors.to_srgb == NULL || colors.from_srgb != NULL))
    colors.profile = tidy_copy (bytes, size);
  return colors;
}

void
colors_clear (Colors *colors)
{
  g_clear_pointer (&colors->profile, g_bytes_unref);
  g_clear_pointer (&colors->to_srgb, conversion_free);
  g_clear_pointer (&colors->from_srgb, conversion_free);
}
