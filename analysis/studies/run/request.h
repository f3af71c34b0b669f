#pragma once

#include "analysis/studies/common/request.h"

namespace popsim {

struct RunRequest : StudyRequest {
  static RunRequest read(OptionReader& options) {
    RunRequest request{StudyRequest::read(options)};
    read_until_decided(options, request);
    return request;
  }
};

}  // namespace popsim
