# Each level is compiled for its own instructions, and dispatch.c picks one at run time.
kernel_levels = {
  'x86_64': {'avx2': ['-mavx2', '-mfma'], 'avx512': ['-mavx512f', '-mavx512bw', '-mfma']},
  'aarch64': {'neon': []},
}

level_libraries = []
foreach level, flags : kernel_levels.get(host_machine.cpu_family(), {})
  level_libraries += static_library(level, level + '.c', c_args: flags + ['-ffp-contract=fast'])
endforeach

kernels = static_library('kernels', 'dispatch.c', 'plain.c', link_whole: level_libraries)
