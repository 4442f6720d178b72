# Each level is compiled for its own instructions, and dispatch.c picks one at run time.
kernel_levels = {
  'x86_64': {
    'avx2': ['-mavx2', '-mfma'],
    'avx2-vnni': ['-mavx2', '-mfma', '-mavxvnni'],
    'avx512': ['-mavx512f', '-mavx512bw', '-mfma'],
    'avx512-vnni': ['-mavx512f', '-mavx512bw', '-mavx512vnni', '-mfma'],
  },
  'aarch64': {'neon': [], 'dotprod': ['-march=armv8.2-a+dotprod']},
}

level_flags = ['-ffp-contract=fast']
if get_option('b_sanitize').contains('address')
  # A helper that is inlined into a HOT function would leave its marks of scope on the stack.
  level_flags += '-fno-sanitize-address-use-after-scope'
endif

level_libraries = []
foreach level, flags : kernel_levels.get(host_machine.cpu_family(), {})
  level_libraries += static_library(level, level + '.c', c_args: flags + level_flags)
endforeach

kernels = static_library('kernels', 'dispatch.c', 'plain.c', link_whole: level_libraries)
