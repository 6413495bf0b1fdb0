/* A coupling without a load, which ends the process as the first step begins. */
#include <hawser/plugin.h>
#include <unistd.h>

int hawser_plugin_version(void) { return HAWSER_PLUGIN_VERSION; }

int hawser_plugin_describe(const HawserLine* line, HawserDescription* description, char* message) {
  return 0;
}

int hawser_plugin_evaluate(const HawserLine* line, const HawserState* state, const double* history,
                           HawserLoads* loads, char* message) {
  if (state->time > 0) _exit(0);
  return 0;
}

int hawser_plugin_commit(const HawserLine* line, const HawserState* state, double* history,
                         char* message) {
  return 0;
}
