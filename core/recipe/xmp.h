/* The XMP packet in every file that Motley writes. It marks the file as Motley's, and holds the recipe. */
#pragma once

#include "motley.h"

/* What starts the packet in a JPEG file, and each piece of Extended XMP. */
#define XMP_IN_JPEG "http://ns.adobe.com/xap/1.0/"
#define XMP_EXTENSION "http://ns.adobe.com/xmp/extension/"

/* With no recipe, it is only the mark. The descriptions are further rdf:Description elements, or "". */
char *xmp_packet_new (const MotleyRecipe *recipe, const char *descriptions);
/* The same with no mark and no wrapper, as Extended XMP has it. */
char *xmp_extension_new (const MotleyRecipe *recipe, const char *descriptions);

/* Where the longest packet in a file starts, and its size. NULL if there is none. */
const char *xmp_find_packet (const char *bytes, gsize size, gsize *packet_size);
/* Where the TIFF header of a file's EXIF starts, or that of a TIFF file itself. NULL if there is none. */
const char *exif_find_header (const char *bytes, gsize size);

/* Whether these are the bytes of a file that Motley wrote, even if it was cut short after its packet. It is
 * not so once an editor has saved the file again. */
gboolean xmp_marks_result (const char *bytes, gsize size);
