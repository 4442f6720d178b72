/* Lets test_stamps.py reach what only GIMP's exports and the rule on overwriting call.
 *   stamp EXPORT OUT CONTENT   stamps a file
 *   stamp FILE                 prints whether it is a result of Motley's */
#include "stamp.h"

#include "recipe/xmp.h"

int
main (int argc, char **argv)
{
  if (argc == 4)
    {
      g_auto (NewFile) file = { 0 };
      g_autoptr (GBytes) content = file_bytes (argv[3]);
      g_auto (Metadata) kept = metadata_read (content);
      return !(new_file_open (&file, argv[2])
               && file_stamp (argv[1], &file, &(Stamp){ .metadata = kept }, NULL) && new_file_finish (&file));
    }
  g_autoptr (GBytes) file = file_bytes (argv[1]);
  g_print ("%s",
           xmp_marks_result (g_bytes_get_data (file, NULL), g_bytes_get_size (file)) ? "result" : "other");
  return 0;
}
