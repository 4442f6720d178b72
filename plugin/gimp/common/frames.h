/* Takes an image's layers as the frames of a film. Each layer or group at its top level is one, hidden or
 * not, apart from Motley's results and groups of keys. */
#pragma once

#include "host.h"
#include "model/subject.h"

gboolean frames_are_several (HostImage image);
/* Whether they are those of an animation: several, and with timing in their names or in an indexed image. */
gboolean frames_are_animation (HostImage image);

/* The names of the groups that may be chosen as keys. */
GPtrArray *frames_list_groups (HostImage image);
/* The name of the first group whose layers are all named like frames, or NULL. */
char *frames_guess_keys (HostImage image);

/* Copies them, and leaves out the layers that these Sources were opened from. The keys are a group of the
 * image or else a folder, or NULL. Size 0 makes no thumbnail. */
gboolean frames_open (Subject *film, HostImage image, const char *keys, const GPtrArray *left_out,
                      int thumbnail_size, GError **error);
