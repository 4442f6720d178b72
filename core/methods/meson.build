core_sources += files(
  'avatar.c',
  'brush-subjects.c',
  'brush.c',
  'cnnmrf.c',
  'feature-cache.c',
  'lbfgs.c',
  'medium.c',
  'method.c',
  'mrf-loss.c',
  'style-swap.c',
  'texture.c',
  'wct.c',
)
