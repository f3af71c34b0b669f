#include "sim/films/setting.h"

namespace popsim::films {
namespace {

constexpr ByRole<const char*> contents = {
    {"titles", "years or dates", "genres", "votes or takings, the higher the better known",
     "difficulties, the higher the less known", "kinds of title, such as movie or TV series",
     "marks of titles for adults only"}};

}  // namespace

std::shared_ptr<const List> read_list(SettingsReader& experiment) {
  const std::string path =
      experiment.file("films", {Source::user, "a CSV list of real films, in place of the built-in ones"});
  ColumnNames names{};
  std::string key = "films " + path;
  for (const Role role : all_roles) {
    names[role] = experiment.text(
        std::string("film_columns.") + role_names[role], "",
        {Source::user, std::string("the header of the list's ") + contents[role] + "; empty finds it" +
                           (role == Role::title ? "" : ", and none leaves it out")});
    key += '\0' + names[role];
  }
  if (path.empty()) return nullptr;

  std::shared_ptr<const List> list =
      experiment.cache().get<List>(key, [&] { return List::load(path, names, experiment.cache().files); });
  experiment.note(list->report);
  for (const std::string& warning : list->warnings) experiment.warn(warning);
  experiment.note_input(path, list->digest);
  return list;
}

}  // namespace popsim::films
