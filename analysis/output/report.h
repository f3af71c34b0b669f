#pragma once

#include "analysis/answer/answer.h"

namespace popsim {

/// lid.html: one page to print.
[[nodiscard]] std::string make_lid_page(const Lid& lid);

/// report.html: one file that needs no other, and no network.
[[nodiscard]] std::string make_report(const Request& request, const std::vector<Variant>& variants,
                                      const Answer& answer, const FrontEnd& front_end);

}  // namespace popsim
