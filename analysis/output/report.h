#pragma once

#include "analysis/answer/answer.h"

namespace popsim {

/// lid.html: one page to print.
[[nodiscard]] std::string make_lid_page(const Lid& lid);

/// report.html: one file that needs no other, and no network. Its settings are those of the answer's
/// variants, or else of the experiment's.
[[nodiscard]] std::string make_report(const Request& request, const std::vector<Variant>& experiment,
                                      const Answer& answer, const FrontEnd& front_end);

}  // namespace popsim
