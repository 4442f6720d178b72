core_sources += files(
  'approach.c',
  'field.c',
  'film.c',
  'mend.c',
  'motion-refine.c',
  'motion.c',
  'plates.c',
  'scene.c',
  'shot.c',
  'stillness.c',
  'survey.c',
)
