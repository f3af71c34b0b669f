#include "analysis/statistics/paired_gain.h"

#include <numeric>

#include "analysis/statistics/estimate.h"

namespace popsim {

PairedGain::PairedGain(const ByBatch& shares, const ByBatch& counts, double weight) {
  const auto sum_over = [](const ByBatch& batches) {
    return static_cast<double>(std::reduce(batches.begin(), batches.end()));
  };
  const double count = sum_over(counts);
  if (count == 0) return;
  const double mean = sum_over(shares) / count;
  value_ = weight * mean / shares_per_win;
  unseen_ = weight / count;
  for (std::size_t batch = 0; batch < batch_count; ++batch) {
    if (counts[batch] == 0) continue;
    const double residual = static_cast<double>(shares[batch]) - mean * static_cast<double>(counts[batch]);
    influences_[batch] = weight * residual / count / shares_per_win;
  }
}

void PairedGain::add(const PairedGain& other) {
  value_ += other.value_;
  unseen_ = std::max(unseen_, other.unseen_);
  for (const auto& [batch, influence] : other.influences_) influences_[batch] += influence;
}

Estimate PairedGain::estimate(double confidence) const {
  std::vector<double> influences;
  influences.reserve(influences_.size());
  for (const auto& [batch, influence] : influences_) influences.push_back(influence);
  return with_rule_of_three(batch_interval(value_, influences, confidence), 1 / unseen_, confidence);
}

}  // namespace popsim
