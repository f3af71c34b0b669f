#include "cli/program.h"

int main(int argc, char** argv) {
  return popsim::cli::run_program(popsim::cli::builtin_catalog(), argc, argv);
}
