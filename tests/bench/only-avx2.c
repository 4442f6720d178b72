/* Makes the calling process, and no other, see a processor with nothing newer than AVX2. ONNX Runtime has no
 * setting for that. Linux can make the CPUID instruction fault, and the handler then answers it. */
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Of leaf 7: all of AVX-512, and AMX. */
#define NEWER_IN_EBX 0xdc230000u
#define NEWER_IN_ECX 0x00005842u
#define NEWER_IN_EDX 0x03c0010cu

static void
answer (int number, siginfo_t *info, void *context)
{
  greg_t *registers = ((ucontext_t *) context)->uc_mcontext.gregs;
  const unsigned char *code =
      (const unsigned char *) registers[REG_RIP]; /* NOLINT(performance-no-int-to-ptr) */
  if (info->si_code != SI_KERNEL || code[0] != 0x0f || code[1] != 0xa2)
    {
      signal (number, SIG_DFL);
      return;
    }
  unsigned leaf = registers[REG_RAX], subleaf = registers[REG_RCX], a, b, c, d;
  syscall (SYS_arch_prctl, ARCH_SET_CPUID, 1);
  __cpuid_count (leaf, subleaf, a, b, c, d);
  syscall (SYS_arch_prctl, ARCH_SET_CPUID, 0);
  unsigned kept = leaf == 7 && subleaf > 0 ? 0 : ~0u, hidden = leaf == 7 ? ~0u : 0;
  registers[REG_RAX] = a & kept;
  registers[REG_RBX] = b & kept & ~(hidden & NEWER_IN_EBX);
  registers[REG_RCX] = c & kept & ~(hidden & NEWER_IN_ECX);
  registers[REG_RDX] = d & kept & ~(hidden & NEWER_IN_EDX);
  registers[REG_RIP] += 2;
}

/* Returns 0 if this processor and this kernel allow it. */
int
see_only_avx2 (void)
{
  sigaction (SIGSEGV, &(struct sigaction){ .sa_sigaction = answer, .sa_flags = SA_SIGINFO }, NULL);
  return (int) syscall (SYS_arch_prctl, ARCH_SET_CPUID, 0);
}
