#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/experiment/changes.h"
#include "analysis/experiment/draft.h"
#include "sim/play/catalog.h"

namespace popsim {

/// One set of settings to be played, checked.
struct Variant {
  std::string name;
  std::vector<Assignment> varied;  ///< What the axes set.
  Draft draft;                     ///< What the user gave, for making more variants from.
  std::shared_ptr<const Setup> setup;

  // How to ask for this variant again.
  std::string source{};                    ///< A game's name or a file.
  std::string entry{};                     ///< Its name among that file's [[variants]], if it has one.
  std::vector<Assignment> last_changes{};  ///< All that was set after that, in order.

  std::map<std::string, std::string> inputs{};  ///< The digest of each film list and script.
  std::shared_ptr<InputCache> cache = std::make_shared<InputCache>();
  std::vector<std::string> phrases{};  ///< `varied`, in the table's words.

  /// Its name without what the axes set. It may be empty.
  [[nodiscard]] std::string own_name() const;
  /// What it is called in a sentence: its own name in quotes, if it has one, and its phrases.
  [[nodiscard]] std::vector<std::string> words() const;
  /// The same as one text, for a table or a chart.
  [[nodiscard]] std::string label() const;

  /// Changes a setting. The variant must then be resolved again.
  void change(const Assignment& assignment);
  /// Checks the draft, and fills in the setup and the inputs. Throws InputError.
  ResolvedSettings resolve(const Game& game);

  [[nodiscard]] const RunSettings& run_settings() const { return setup->run_settings(); }
  [[nodiscard]] const GameInfo& info() const { return setup->info(); }

  /// Every setting with its value. It is read anew, since keeping thousands would be costly.
  [[nodiscard]] ResolvedSettings resolved_settings() const;

  /// This variant with more settings changed. Throws InputError if they are refused.
  [[nodiscard]] Variant with(std::string new_name, const std::vector<Assignment>& changes) const;

  /// The same, named after the changes as if axes had made them.
  [[nodiscard]] Variant varying(const std::vector<Assignment>& changes) const;

  /// This variant with players who differ in nothing but these strategies, and so without any house
  /// rule that binds only some.
  [[nodiscard]] Variant with_equals(std::string new_name, const Value::List& strategies) const;
};

[[nodiscard]] std::uint64_t read_seed(SettingsReader& experiment);

/// The game that a draft names. Throws InputError.
[[nodiscard]] const Game& game_of(const Draft& draft, const Catalog& catalog);

/// A game with all its defaults.
[[nodiscard]] Variant default_variant(const Game& game);

/// "key=value", for each change.
[[nodiscard]] std::string name_of(const std::vector<Assignment>& changes);

}  // namespace popsim
