#include "ssn.h"

#include "random.h"

Tensor *
ssn_factors (Job *job, const Tensor *norms, double range, int seed)
{
  Tensor *factors = tensor_new_like (job, norms);
  if (factors == NULL)
    return NULL;
  double total = 0, count = 0;
  for (int i = 0; i < tensor_positions (norms); i++)
    if (norms->values[i] >= 0)
      {
        total += norms->values[i];
        count++;
      }
  for (int i = 0; i < tensor_positions (norms); i++)
    {
      double sigma = range * total / count * random_uniform (seed, RANDOM_SIGMA, i);
      factors->values[i] = norms->values[i] < 0 ? 0 : 1 / (norms->values[i] + sigma + 1e-9);
    }
  return factors;
}
