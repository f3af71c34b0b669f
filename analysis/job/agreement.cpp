#include "analysis/job/agreement.h"

#include <fmt/core.h>

#include "analysis/job/files.h"
#include "sim/base/files.h"

namespace popsim {

void agree_on_start(Job& job) {
  Cluster& cluster = *job.host.cluster;
  Study& study = job.study();
  if (cluster.size() == 1) return;
  const std::string digest = Digest().add(record_of(job)).add(std::to_string(study.trials.size())).hex();
  const std::string tallies = cluster.exchange(digest, [&](const std::vector<std::string>& digests) {
    const auto other =
        std::ranges::find_if(digests, [&](const std::string& theirs) { return theirs != digest; });
    if (other != digests.end()) {
      throw InputError(
          fmt::format("rank {} has other settings, files or another build than rank 0; give every machine "
                      "the same",
                      other - digests.begin()));
    }
    ByteWriter out;
    out.number(job.options.logs.bits());
    study.save([&](TallyPlace place, const Tally& tally) {
      out.number(place.trial);
      out.number(place.attempt);
      tally.save(out);
    });
    return out.bytes();
  });
  ByteReader in(tallies);
  job.options.logs = SetOf<Log>(static_cast<unsigned>(in.number(0, 3)));
  while (!in.at_end() && !cluster.leads()) {
    const TallyPlace place{static_cast<std::size_t>(in.number(0, std::ssize(study.trials) - 1)),
                           static_cast<int>(in.number(0, max_attempts))};
    Tally tally = Tally::load(in);
    tally.pack();
    study.restore(place, std::move(tally));
  }
}

}  // namespace popsim
