/* The XMP packet in every file that Motley writes. It marks the file as Motley's, and holds the recipe. */
#pragma once

#include "motley.h"

/* What starts each piece of Extended XMP in a JPEG file. */
#define XMP_EXTENSION "http://ns.adobe.com/xmp/extension/"

/* With no recipe, it is only the mark. The descriptions are further rdf:Description elements, or "". */
char *xmp_packet_new (const MotleyRecipe *recipe, const char *descriptions);
/* The same with no mark and no wrapper, as Extended XMP has it. */
char *xmp_extension_new (const MotleyRecipe *recipe, const char *descriptions);

/* Whether these are the bytes of a file that Motley wrote, even if it was cut short after its packet. It is
 * not so once an editor has saved the file again. */
gboolean xmp_marks_result (const char *bytes, gsize size);
