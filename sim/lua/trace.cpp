#include "sim/lua/trace.h"

#include <utility>

namespace popsim::lua {

std::vector<Step> TraceTree::path_to(const Step* last) const {
  std::vector<Step> path;
  for (auto at = last == nullptr ? 0 : static_cast<std::size_t>(last - steps_.data()); at != 0;
       at = parents_[at])
    path.push_back(steps_[at]);
  std::ranges::reverse(path);
  return path;
}

const Step* TraceTree::add(const Key& key, const Step* last, const std::vector<Step>& steps) {
  const auto first = static_cast<std::uint32_t>(steps_.size());
  const auto parent = static_cast<std::uint32_t>(last == nullptr ? 0 : last - steps_.data());
  steps_.insert(steps_.end(), steps.begin(), steps.end());
  parents_.push_back(parent);
  for (std::uint32_t at = first; parents_.size() < steps_.size(); ++at) parents_.push_back(at);

  if (parent != 0) {
    // Last among its siblings, since what is met early tends to be common.
    std::uint32_t sibling = parent + 1;
    while (steps_[sibling].sibling != 0) sibling = steps_[sibling].sibling;
    steps_[sibling].sibling = first;
    return &steps_.back();
  }
  if (4 * ++root_count_ > roots_.size()) {
    --shift_;
    for (const Root& root : std::exchange(roots_, std::vector<Root>(2 * roots_.size()))) {
      if (root.step != 0) roots_[slot_of(root.key)] = root;
    }
  }
  roots_[slot_of(key)] = {key, first};
  return &steps_.back();
}

std::uint32_t Registers::constant(Word word) {
  const auto [entry, is_new] = constants_.try_emplace(word, static_cast<std::uint32_t>(words_.size()));
  if (is_new) words_.push_back(word);
  return entry->second;
}

Word Registers::look_up(std::string_view text) {
  if (const auto found = words_of_texts_.find(text); found != words_of_texts_.end()) return found->second;
  const auto entry = words_of_texts_.emplace(text, std::ssize(texts_)).first;
  texts_.emplace_back(entry->first);
  return entry->second;
}

}  // namespace popsim::lua
