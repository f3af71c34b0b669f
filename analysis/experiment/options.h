#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "sim/base/files.h"
#include "sim/base/settings/value.h"

namespace popsim {

/// A question for popsim as plain data, whether it came from a command line or from JSON.
struct Request {
  using Options = std::map<std::string, std::vector<std::string>>;

  std::string command{};
  std::vector<std::string> operands{};
  Options options{};  ///< The values of each, as typed. A toggle that is on has one empty value.
};

/// The words that only a front end knows, since they name its controls.
struct FrontEnd {
  std::function<std::string(const std::string& option)> name_option = [](const std::string& option) {
    return option;
  };
  /// How the user asks a request, such as a command to paste. Empty if there is no such text.
  std::function<std::string(const Request&)> how_to_ask = [](const Request&) { return std::string(); };

  /// A hint's text, in which each option stands between backticks.
  [[nodiscard]] std::string word(std::string_view hint) const;
  /// A refusal, with its way out.
  [[nodiscard]] std::string word(const InputError& error) const;
};

/// What a front end needs to offer an option.
struct Option {
  enum class Kind : std::uint8_t {
    single,    ///< Takes a value, and the last one given wins.
    repeated,  ///< Takes a value each time that it is given.
    toggle,    ///< Takes no value.
    optional,  ///< Takes one value or none.
  };

  std::string name;
  Kind kind = Kind::toggle;
  std::string value;  ///< What the help calls the value.
  std::string help;

  [[nodiscard]] bool needs_a_value() const { return kind == Kind::single || kind == Kind::repeated; }
};

/// Whether run.toml keeps an option, so that a request which repeats that run need not give it again.
enum class Recorded : std::uint8_t {
  no,
  yes,       ///< A value that is given now replaces the recorded ones.
  to_judge,  ///< The same, of an option that only judges the games, and so makes no other experiment.
  added_to,  ///< A value that is given now comes after them.
};

/// Declares options by reading them, as SettingsReader does settings. Flags, help, completion, run.toml and
/// JSON all come from these calls. Reading an empty request lists the options, so that must never throw.
/// A bad value throws InputError.
class OptionReader {
 public:
  /// `recalled` is the table `study` of the run.toml that the request repeats, if it repeats one.
  OptionReader(Request request, FrontEnd front_end,
               std::shared_ptr<InputCache> inputs = std::make_shared<InputCache>(),
               std::optional<Value> recalled = {});

  /// `label` is what the help calls them.
  const std::vector<std::string>& operands(std::string label);

  bool toggle(const std::string& name, std::string help, Recorded recorded = Recorded::no);
  std::optional<Value> text(const std::string& name, std::string value, std::string help,
                            Recorded recorded = Recorded::no);
  Value::List texts(const std::string& name, std::string value, std::string help,
                    Recorded recorded = Recorded::no);
  std::optional<std::int64_t> count(const std::string& name, std::int64_t low, std::int64_t high,
                                    std::string help, Recorded recorded = Recorded::no);
  /// The position of the chosen name. With `Kind::optional`, the option alone chooses the first.
  std::optional<std::size_t> choice(const std::string& name, const std::vector<std::string>& names,
                                    std::string help, Option::Kind kind = Option::Kind::single);

  /// Each value, as `parse` reads its text and origin.
  auto parsed(const std::string& name, std::string value, std::string help, const auto& parse,
              Recorded recorded = Recorded::no) {
    std::vector<decltype(parse(name, Origin()))> items;
    for (const Value& item : texts(name, std::move(value), std::move(help), recorded))
      items.push_back(parse(item.as<std::string>(), item.origin()));
    return items;
  }

  /// An entry of the record that is no option, and that the study itself wrote.
  Value::List recall(const std::string& key);
  /// Giving one option makes another's recorded values meaningless. It comes before reading that one.
  void outdates(const std::string& given, const std::string& recorded);
  [[nodiscard]] bool repeats_a_record() const { return repeats_a_record_; }

  /// Throws InputError for an option, given or recalled, that no call has read.
  void refuse_the_rest() const;

  /// The request without the options that have been read.
  [[nodiscard]] const Request& rest() const { return request_; }
  [[nodiscard]] const std::shared_ptr<InputCache>& inputs() const { return inputs_; }
  [[nodiscard]] const FrontEnd& front_end() const { return front_end_; }
  [[nodiscard]] const std::vector<Option>& declared() const { return declared_; }
  [[nodiscard]] const std::string& operands_label() const { return operands_label_; }
  /// The table `study` of the next run.toml.
  [[nodiscard]] const Value::Map& record() const { return record_; }
  /// The keys of that table whose options are Recorded::to_judge.
  [[nodiscard]] const std::vector<std::string>& judging_keys() const { return judging_keys_; }

 private:
  Value::List read(Option option, Recorded recorded);

  Request request_;
  FrontEnd front_end_;
  std::shared_ptr<InputCache> inputs_;
  bool repeats_a_record_;
  Value::Map recalled_;
  std::vector<Option> declared_;
  std::string operands_label_;
  Value::Map record_;
  std::vector<std::string> judging_keys_;
};

}  // namespace popsim
