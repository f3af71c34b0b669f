// The requests that an answer offers next.
#pragma once

#include "analysis/experiment/options.h"
#include "analysis/experiment/variant.h"

namespace popsim {

/// The same question with these options after its own. It is asked without a folder, so it logs nothing.
[[nodiscard]] Request with_more_options(Request request, const Request::Options& more);

/// The request that shows one game of a variant of this one.
[[nodiscard]] Request replay_request(const Request& request, const Variant& variant, std::uint64_t game);

}  // namespace popsim
