/* Brush marks, with a pixel in each lane. Part of vector.inc. */
typedef uint32_t Bits __attribute__ ((vector_size (sizeof (Whole))));

INLINE Vector
part_of_bristles (Bits bristles, BristlePart part)
{
  return __builtin_convertvector(
             (Whole) (bristles << (32 - BRISTLE_BITS * (part + 1))) >> (32 - BRISTLE_BITS), Vector)
         * (1.0f / BRISTLE_UNIT);
}

INLINE Whole
look_up (const uint32_t *table, Whole entries)
{
  Whole found;
  UNROLLED
  for (int lane = 0; lane < LANES; lane++)
    found[lane] = (int32_t) table[entries[lane]];
  return found;
}

/* `at` is the first pixel in the band's first plane. A lane whose room is 0 gets no paint. */
INLINE void
lay_pixels (const Dab *dab, const uint32_t *table, Vector right, float below, Vector room, float *at,
            size_t stride)
{
  const Stroke *stroke = &dab->stroke;
  Vector along = (right * stroke->cosine + below * stroke->sine) * (1 / stroke->half_length),
         side = (below * stroke->cosine - right * stroke->sine) * (1 / stroke->half_width)
                - stroke->bend * along * along;
  Whole entries =
      (__builtin_convertvector(
           side * (stroke->half_width * BRISTLE_STEPS / stroke->bristle) + (float) BRISTLE_TABLE, Whole)
       + stroke->first_bristle)
      & (BRISTLE_TABLE - 1);
  Bits bristles = (Bits) look_up (table, entries);
  Vector reach = part_of_bristles (bristles, BRISTLE_REACH),
         paint = part_of_bristles (bristles, BRISTLE_LOAD),
         edge =
             (0.92f - 0.16f * along * (1 + along) - (Vector) ((Whole) side & INT32_MAX)) * stroke->half_width,
         start = (1 + along + 0.02f * reach) * stroke->half_length - side * side * stroke->half_width,
         end = (0.76f + 0.24f * reach - 0.25f * side * side - along) * (stroke->half_length * 0.15f),
         depth = smaller (edge, smaller (start, end)), gaps[3], squares = { 0 };
  UNROLLED
  for (size_t c = 0; c < 3; c++)
    {
      gaps[c] = dab->colour[c] + dab->drift[c] * along + dab->streak[c] * paint
                - load (at + (BAND_UNDER + c) * stride);
      squares += gaps[c] * gaps[c];
    }
  float light_along = LIGHT_RIGHT * stroke->cosine + LIGHT_BELOW * stroke->sine,
        light_aside = LIGHT_BELOW * stroke->cosine - LIGHT_RIGHT * stroke->sine;
  Vector fit = 3 - squares * (dab->fussiness / 3) * (230 - 170 * reach),
         cover = room * larger (splat (0), smaller (smaller (depth + 0.5f, fit), splat (1))),
         ridge = larger (splat (0), 1 - depth * (1 / stroke->bristle)) * (0.8f - 0.5f * along),
         shade = (1 + 0.6f * along * paint) * part_of_bristles (bristles, BRISTLE_SLOPE)
                     * (0.26f * dab->relief * (light_aside + copysignf (0.4f, light_aside)))
                 + ridge * (side * light_aside + smaller (splat (0), along) * light_along)
                       * (0.24f * dab->relief);
  UNROLLED
  for (size_t c = 0; c < 3; c++)
    {
      Vector colour = load (at + (BAND_UNDER + c) * stride) + gaps[c] * dab->body;
      colour += shade * (0.35f * colour + 0.36f);
      colour -= colour * (1 - colour) * (dab->rim * ridge);
      store (at + (BAND_LAID + c) * stride, load (at + (BAND_LAID + c) * stride) + colour * cover);
    }
  store (at + BAND_COVER * stride, load (at + BAND_COVER * stride) + cover);
}

static void
lay_dab (const Dab *given, const uint32_t *bristles, const DabBand *given_band)
{
  static const int32_t lanes[PANEL] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
  /* Copies, which no store can change. */
  const Dab dab = *given;
  const DabBand band = *given_band;
  int rows[2], span[2];
  stroke_rows (&dab.stroke, band.y, band.height, rows);
  for (int y = rows[0]; y < rows[1]; y++)
    {
      float *row = band.values + (size_t) y * BAND_PLANES * band.stride;
      stroke_span (&dab.stroke, band.x, band.width, band.y + y, span);
      for (int x = span[0]; x < span[1]; x += LANES)
        {
          Whole columns = load_whole (lanes) + x;
          Vector room = 1 - load (row + BAND_COVER * band.stride + x);
          Whole is_open = (Whole) (room >= LEAST_ROOM) & (Whole) (columns < span[1]);
          if (any_lane (is_open))
            lay_pixels (
                &dab, bristles, __builtin_convertvector(columns + band.x, Vector) + 0.5f - dab.stroke.x,
                band.y + y + 0.5f - dab.stroke.y, (Vector) ((Whole) room & is_open), row + x, band.stride);
        }
    }
}
