#pragma once

// Debian 12 has Catch2 2, and newer systems have Catch2 3.

#if POPSIM_CATCH_VERSION >= 3
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>

namespace popsim::test {

inline auto has_text(const std::string& part) {
#if POPSIM_CATCH_VERSION >= 3
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

inline auto near(double value, double margin) { return Catch::Matchers::WithinAbs(value, margin); }

}  // namespace popsim::test
