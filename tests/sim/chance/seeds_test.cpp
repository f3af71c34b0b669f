#include <set>

#include "sim/chance/chance.h"
#include "tests/support/catch.h"

namespace popsim::test {

TEST_CASE("Neighboring seeds derive no seed in common, and each is a valid setting") {
  std::set<std::uint64_t> seeds;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    seeds.insert(seed);
    for (std::uint64_t number = 0; number < 50; ++number) {
      seeds.insert(derived_seed(seed, SeedUse::posterior_draw, number));
      for (const int step : {0, 1}) seeds.insert(derived_seed(seed, SeedUse::house_rule, number, step));
    }
  }
  CHECK(seeds.size() == std::size_t{50} * (1 + 50 * 3));
  CHECK(*seeds.rbegin() >> 63U == 0);
}

}  // namespace popsim::test
