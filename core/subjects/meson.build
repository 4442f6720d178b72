core_sources += files(
  'complexion.c',
  'content-subjects.c',
  'cut.c',
  'dabs.c',
  'fit.c',
  'flow.c',
  'glaze.c',
  'pairing.c',
  'recolour.c',
  'skin.c',
  'style-subjects.c',
  'underpainting.c',
)
