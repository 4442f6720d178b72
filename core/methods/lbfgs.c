#include "lbfgs.h"

#include <cblas.h>
#include <math.h>

#define HISTORY 6
#define FIRST_STEP 0.02     /* the root mean square change of a value */
#define ENOUGH_DESCENT 1e-4 /* Armijo's constant */
#define PIECES 16

typedef struct
{
  int count;                                 /* newest first */
  Tensor *steps[HISTORY], *changes[HISTORY]; /* of x, and of the gradient */
  double curvatures[HISTORY];                /* step . change */
} History;

static void
history_clear (History *history)
{
  for (int i = 0; i < history->count; i++)
    {
      block_free (history->steps[i]);
      block_free (history->changes[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (History, history_clear)

static double
dot (Job *job, const Tensor *a, const Tensor *b)
{
  if (job_stopped (job))
    return 0;
  double parts[PIECES] = { 0 }, total = 0;
  PARALLEL_FOR
  for (int piece = 0; piece < PIECES; piece++)
    for (int y = a->height * piece / PIECES; y < a->height * (piece + 1) / PIECES; y++)
      parts[piece] += cblas_sdot (a->width * a->channels, tensor_at (a, 0, y), 1, tensor_at (b, 0, y), 1);
  for (int piece = 0; piece < PIECES; piece++)
    total += parts[piece];
  return total;
}

/* Takes both tensors. A pair that bends the wrong way is dropped. */
static void
remember (Job *job, History *history, Tensor *step, Tensor *change)
{
  double curvature = dot (job, step, change);
  if (!(curvature > 0))
    {
      block_free (step);
      block_free (change);
      return;
    }
  if (history->count == HISTORY)
    {
      block_free (history->steps[--history->count]);
      block_free (history->changes[history->count]);
    }
  for (int i = history->count++; i > 0; i--)
    {
      history->steps[i] = history->steps[i - 1];
      history->changes[i] = history->changes[i - 1];
      history->curvatures[i] = history->curvatures[i - 1];
    }
  history->steps[0] = step;
  history->changes[0] = change;
  history->curvatures[0] = curvature;
}

/* The two-loop recursion: minus the estimated inverse Hessian, times the gradient. */
static Tensor *
downhill (Job *job, const History *history, const Tensor *gradient, Preconditioner precondition)
{
  Tensor *direction = tensor_copy (job, gradient);
  if (direction == NULL)
    return NULL;
  double shares[HISTORY];
  for (int i = 0; i < history->count; i++)
    {
      shares[i] = dot (job, history->steps[i], direction) / history->curvatures[i];
      tensor_combine (job, direction, 1, history->changes[i], -shares[i]);
    }
  precondition (job, direction);
  SCOPED Tensor *answer = history->count > 0 ? tensor_copy (job, history->changes[0]) : NULL;
  if (answer != NULL)
    precondition (job, answer);
  double scale =
      answer != NULL
          ? history->curvatures[0] / dot (job, history->changes[0], answer)
          : FIRST_STEP * sqrt (3 * tensor_positions (gradient) / (dot (job, direction, direction) + 1e-30));
  tensor_combine (job, direction, -scale, direction, 0);
  for (int i = history->count - 1; i >= 0; i--)
    tensor_combine (job, direction, 1, history->steps[i],
                    -shares[i] - dot (job, history->changes[i], direction) / history->curvatures[i]);
  return direction;
}

double
lbfgs_minimise (Job *job, Tensor *x, Objective objective, gpointer data, Preconditioner precondition,
                int evaluations)
{
  g_auto (History) history = { 0 };
  SCOPED Tensor *gradient = NULL;
  SCOPED Tensor *step = NULL;
  double loss = objective (job, x, &gradient, data);
  for (int spent = 1; spent < evaluations && !job_stopped (job); spent++)
    {
      if (step == NULL)
        step = downhill (job, &history, gradient, precondition);
      SCOPED Tensor *tried = tensor_copy (job, x);
      SCOPED Tensor *new_gradient = NULL;
      tensor_combine (job, tried, 1, step, 1);
      double new_loss = objective (job, tried, &new_gradient, data);
      if (!(new_loss <= loss + ENOUGH_DESCENT * dot (job, gradient, step)))
        {
          tensor_combine (job, step, 0.3f, step, 0);
          continue;
        }
      loss = new_loss;
      tensor_combine (job, x, 1, step, 1);
      tensor_combine (job, gradient, -1, new_gradient, 1);
      remember (job, &history, g_steal_pointer (&step), gradient);
      gradient = g_steal_pointer (&new_gradient);
    }
  return loss;
}
