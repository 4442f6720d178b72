/* A fixture: a content of SCENE_WIDTH x SCENE_HEIGHT, which the test file defines, a style, and their pair.
 */
#pragma once

#include "support.h"

typedef struct
{
  Job job;
  Tensor *content, *style;
  MotleyPair *pair;
} Scene;

static void
set_up (Scene *scene, gconstpointer data G_GNUC_UNUSED)
{
  scene->job = job_start (0, NULL);
  scene->content = sample_picture (&scene->job, SCENE_WIDTH, SCENE_HEIGHT, 1);
  scene->style = sample_picture (&scene->job, 190, 170, 2);
  scene->pair = pair_of (scene->content, scene->style);
}

static void
tear_down (Scene *scene, gconstpointer data G_GNUC_UNUSED)
{
  motley_pair_free (scene->pair);
  block_free (scene->content);
  block_free (scene->style);
}

#define SCENE_TEST(name) static void name (Scene *scene, gconstpointer data G_GNUC_UNUSED)
#define ADD(name) g_test_add ("/" #name, Scene, NULL, set_up, test_##name, tear_down)
