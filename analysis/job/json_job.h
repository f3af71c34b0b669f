// A whole job as JSON, for a front end that has no file system. docs/json.md has the format.
#pragma once

#include "analysis/job/job.h"

namespace popsim {

/// Answers a request, whose inputs come with it. The answer holds its files. A refusal, a failure or an
/// interruption is an answer too, with the key `error`. Of `run`, the request may override the threads.
[[nodiscard]] std::string answer_as_json(const Catalog& catalog, std::string_view request,
                                         const RunOptions& run = {});

}  // namespace popsim
