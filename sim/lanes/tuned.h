#pragma once

#include "sim/lanes/instruction_sets.h"

namespace popsim {
namespace tuned {

[[gnu::flatten]] void for_any_processor(const auto& work) { work(); }

#ifdef __x86_64__
[[gnu::flatten, gnu::target("avx2,bmi,bmi2")]] void for_avx2(const auto& work) { work(); }
#endif

}  // namespace tuned

/// Runs plain C++ that is worth compiling in one piece, with all that it calls inlined. On x86-64 it
/// is compiled a second time for AVX2 and BMI2, since the baseline dates from 2003. Results are the same.
void run_tuned(const auto& work) {
#ifdef __x86_64__
  if (instruction_set_in_use() >= InstructionSet::avx2) return tuned::for_avx2(work);
#endif
  tuned::for_any_processor(work);
}

}  // namespace popsim
