#include "sim/films/setting.h"

#include <filesystem>

#include "sim/shared_tables.h"

namespace popsim::films {
namespace {

struct Reading {
  std::string path;
  ColumnNames names;
  std::filesystem::file_time_type changed{};
  std::uintmax_t size = 0;

  bool operator==(const Reading&) const = default;
};

constexpr ByRole<const char*> contents = {
    {"titles", "years or dates", "genres", "votes or takings, the higher the better known",
     "difficulties, the higher the less known", "kinds of title, such as movie or TV series"}};

}  // namespace

std::shared_ptr<const List> read_list(SettingsReader& experiment) {
  Reading reading{.path = experiment.file(
                      "films", {Source::user, "a CSV list of real films, in place of the built-in ones"}),
                  .names = {}};
  for (const Role role : all_roles) {
    reading.names[role] = experiment.text(
        std::string("film_columns.") + role_names[role], "",
        {Source::user, std::string("the header of the list's ") + contents[role] + "; empty finds it" +
                           (role == Role::title ? "" : ", and none leaves it out")});
  }
  if (reading.path.empty()) return nullptr;

  // A pipe can be read only once, so it is never taken to have changed.
  std::error_code error;
  if (std::filesystem::is_regular_file(reading.path, error)) {
    reading.changed = std::filesystem::last_write_time(reading.path, error);
    reading.size = std::filesystem::file_size(reading.path, error);
  }
  static SharedTables<Reading, List> lists;
  std::shared_ptr<const List> list =
      lists.get(reading, [&] { return List::load(reading.path, reading.names); });
  experiment.note(list->report);
  experiment.note_input(reading.path, list->digest);
  return list;
}

}  // namespace popsim::films
