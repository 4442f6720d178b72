/* What a result keeps of its content's metadata: author, rights, date and projection. Nothing else is read,
 * so the place, the device, thumbnails and the orientation never reach a result. */
#pragma once

#include <gexiv2/gexiv2.h>

/* Any member may be NULL. */
typedef struct
{
  char *author, *rights, *date, *time_zone; /* as EXIF has them, in UTF-8 */
  char *credits, *projection;               /* rdf:Description elements for an XMP packet */
} Metadata;

/* From the EXIF, IPTC and XMP of a file. It is empty if the file has none. Any thread may call these. */
Metadata metadata_read (GBytes *file);
/* The same, from metadata that is open already. A GimpMetadata is one. */
Metadata metadata_keep (GExiv2Metadata *all);
void metadata_clear (Metadata *metadata);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Metadata, metadata_clear)

/* An EXIF block, from its TIFF header on, or NULL if there is nothing to say. The resolution is in pixels an
 * inch, across and down, and is left out if it is 0. */
GBytes *metadata_to_exif (const Metadata *metadata, const double resolution[2]);
