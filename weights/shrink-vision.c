/* usage: shrink-vision MODEL PROBES OUT
 *
 * Writes the vision network's file from DINOv2-small's model.safetensors and our probes. The build has
 * checked the model's hash, so its layout is taken on trust. See core/network/vision-format.h. */
#include <json-glib/json-glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "kernels/kernels.h"
#include "network/vision-format.h"

#define WIDTH ((gsize) VISION_WIDTH)
#define BLOCKS (VISION_LAYERS * BLOCKS_A_LAYER)

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef struct
{
  JsonObject *header;
  const char *data;
} Input;

static GString *out_header;
static GByteArray *out_data;
static gint8 blocks[BLOCKS][WIDTH * WIDTH];
static float scales[BLOCKS][WIDTH], biases[BLOCKS][WIDTH], totals[BLOCKS][WIDTH];

static void
stop_on (const GError *error)
{
  if (error == NULL)
    return;
  g_printerr ("shrink-vision: %s\n", error->message);
  exit (1);
}

/* The file and its header stay until the program ends. */
static Input
open_input (const char *path)
{
  static GMappedFile *files[2];
  static JsonParser *parsers[2];
  int slot = files[0] != NULL;
  GError *error = NULL;
  files[slot] = g_mapped_file_new (path, FALSE, &error);
  stop_on (error);
  const char *start = g_mapped_file_get_contents (files[slot]);
  gint64 length;
  memcpy (&length, start, sizeof length);
  parsers[slot] = json_parser_new ();
  json_parser_load_from_data (parsers[slot], start + 8, length, &error);
  stop_on (error);
  return (Input){ json_node_get_object (json_parser_get_root (parsers[slot])), start + 8 + length };
}

static const void *
find (Input input, const char *key)
{
  JsonObject *entry = json_object_get_object_member (input.header, key);
  return input.data + json_array_get_int_element (json_object_get_array_member (entry, "data_offsets"), 0);
}

static const float *
of_layer (Input model, int layer, const char *name, const char *part)
{
  g_autofree char *key = g_strdup_printf ("encoder.layer.%d.%s.%s", layer, name, part);
  return find (model, key);
}

/* With no rows, the tensor is a vector. */
static void
put (const char *key, const char *type, gsize rows, gsize columns, const void *values)
{
  guint start = out_data->len, width = g_str_equal (type, "I8") ? 1 : g_str_equal (type, "F16") ? 2 : 4;
  g_byte_array_append (out_data, values, MAX (rows, 1) * columns * width);
  g_string_append_printf (out_header, "\"%s\":{\"dtype\":\"%s\",\"shape\":[", key, type);
  if (rows > 0)
    g_string_append_printf (out_header, "%zu,", rows);
  g_string_append_printf (out_header, "%zu],\"data_offsets\":[%u,%u]},", columns, start, out_data->len);
}

static void
put_linear (const char *name, const char *type, gsize inputs, gsize outputs, Input input, const char *source)
{
  for (int is_bias = 0; is_bias < 2; is_bias++)
    {
      const char *part = is_bias ? ".bias" : ".weight";
      g_autofree char *key = g_strconcat (name, part, NULL), *from = g_strconcat (source, part, NULL);
      put (key, type, is_bias ? 0 : outputs, is_bias ? outputs : inputs, find (input, from));
    }
}

/* One output's weights become a column of a block. */
static void
pack_column (int block, gsize column, const double weights[WIDTH], double bias)
{
  double largest = 1e-30;
  for (gsize i = 0; i < WIDTH; i++)
    largest = fmax (largest, fmax (fabs (weights[i]), fabs (weights[i] + weights[i ^ 1])));
  double unit = largest / (MOST_BYTE_PAIR - 1);
  for (gsize i = 0; i < WIDTH; i++)
    {
      long byte = lround (weights[i] / unit);
      blocks[block][column / PANEL * PANEL * WIDTH + (i / 4 * PANEL + column % PANEL) * 4 + i % 4] =
          (gint8) byte;
      totals[block][column] += (float) byte;
    }
  scales[block][column] = (float) unit;
  biases[block][column] = (float) bias;
}

/* Blocks whose input comes through a layer norm. */
static void
pack_normed (Input model, int layer, const char *name, const char *norm, int first_block, int block_count)
{
  const float *weights = of_layer (model, layer, name, "weight"),
              *own = of_layer (model, layer, name, "bias"), *gains = of_layer (model, layer, norm, "weight"),
              *shifts = of_layer (model, layer, norm, "bias");
  for (gsize output = 0; output < block_count * WIDTH; output++, weights += WIDTH)
    {
      double folded[WIDTH], bias = own[output], mean = 0;
      for (gsize i = 0; i < WIDTH; i++)
        {
          folded[i] = (double) weights[i] * gains[i];
          mean += folded[i] / WIDTH;
          bias += (double) weights[i] * shifts[i];
        }
      for (gsize i = 0; i < WIDTH; i++)
        folded[i] -= mean;
      pack_column (layer * BLOCKS_A_LAYER + first_block + (int) (output / WIDTH), output % WIDTH, folded,
                   bias);
    }
}

/* Blocks whose outputs are added up and then scaled. */
static void
pack_scaled (Input model, int layer, const char *name, const char *scale, int first_block, int block_count)
{
  const float *weights = of_layer (model, layer, name, "weight"),
              *own = of_layer (model, layer, name, "bias"),
              *gains = of_layer (model, layer, scale, "lambda1");
  for (gsize output = 0; output < WIDTH; output++)
    for (int block = 0; block < block_count; block++, weights += WIDTH)
      {
        double folded[WIDTH];
        for (gsize i = 0; i < WIDTH; i++)
          folded[i] = (double) weights[i] * gains[output];
        pack_column (layer * BLOCKS_A_LAYER + first_block + block, output, folded,
                     block == 0 ? (double) own[output] * gains[output] : 0);
      }
}

static void
put_network (Input model)
{
  for (int layer = 0; layer < VISION_LAYERS; layer++)
    {
      pack_normed (model, layer, "attention.attention.query", "norm1", BLOCK_QUERY, 1);
      pack_normed (model, layer, "attention.attention.key", "norm1", BLOCK_KEY, 1);
      pack_normed (model, layer, "attention.attention.value", "norm1", BLOCK_VALUE, 1);
      pack_scaled (model, layer, "attention.output.dense", "layer_scale1", BLOCK_ATTENDED, 1);
      pack_normed (model, layer, "mlp.fc1", "norm2", BLOCK_WIDEN, BLOCK_NARROW - BLOCK_WIDEN);
      pack_scaled (model, layer, "mlp.fc2", "layer_scale2", BLOCK_NARROW, BLOCKS_A_LAYER - BLOCK_NARROW);
    }
  put ("blocks", "I8", (gsize) BLOCKS, WIDTH * WIDTH, blocks);
  put ("scales", "F32", (gsize) BLOCKS, WIDTH, scales);
  put ("biases", "F32", (gsize) BLOCKS, WIDTH, biases);
  put ("totals", "F32", (gsize) BLOCKS, WIDTH, totals);

  const float *places = find (model, "embeddings.position_embeddings"),
              *own = find (model, "embeddings.cls_token");
  float class_token[WIDTH];
  for (gsize i = 0; i < WIDTH; i++)
    class_token[i] = own[i] + places[i];
  put ("class", "F32", 0, WIDTH, class_token);
  put ("places", "F32", (gsize) VISION_PLACES * VISION_PLACES, WIDTH, places + WIDTH);
  put_linear ("stem", "F32", VISION_STEM, WIDTH, model, "embeddings.patch_embeddings.projection");
}

int
main (int argc, char **argv)
{
  if (argc != 4)
    {
      g_printerr ("usage: shrink-vision MODEL PROBES OUT\n");
      return 2;
    }
  out_header = g_string_new ("{");
  out_data = g_byte_array_new ();
  put_network (open_input (argv[1]));
  Input probes = open_input (argv[2]);
  put_linear ("meaning", "F16", WIDTH, WIDTH, probes, "meaning");
  put_linear ("sky", "F16", WIDTH, 1, probes, "sky");
  put_linear ("hidden", "F16", WIDTH, VISION_HIDDEN, probes, "hidden");
  put_linear ("marks", "F16", VISION_HIDDEN, VISION_MARKS, probes, "marks");

  g_autofree char *hash = hash_text_of (out_data->data, out_data->len);
  g_string_append_printf (out_header, "\"__metadata__\":{\"hash\":\"%s\",\"source\":\"%s\"}}", hash,
                          "facebook/dinov2-small (Apache-2.0), cut short and rounded to bytes for Motley");
  /* The blocks are used where they lie, so they start on a cache line. */
  while ((8 + out_header->len) % 64 != 0)
    g_string_append_c (out_header, ' ');
  guint64 length = out_header->len;
  g_string_prepend_len (out_header, (const char *) &length, sizeof length);
  g_byte_array_prepend (out_data, (const guint8 *) out_header->str, out_header->len);
  GError *error = NULL;
  g_file_set_contents (argv[3], (const char *) out_data->data, out_data->len, &error);
  stop_on (error);
  return 0;
}
