// A whole job as JSON.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "analysis/job/front_end_json.h"
#include "analysis/job/job.h"
#include "analysis/output/json.h"
#include "analysis/output/log_rows.h"

namespace popsim {
namespace {

using Members = std::map<std::string, Json>;

constexpr int json_format = 1;

/// A file is a text, or a list of bytes if it is not UTF-8.
Json file_as_json(const std::string& bytes) {
  return is_utf8(bytes) ? Json(bytes) : Json(std::vector<unsigned char>(bytes.begin(), bytes.end()));
}

std::string file_in(const Json& file) {
  if (file.is_string()) return file.get<std::string>();
  const auto bytes = file.get<std::vector<unsigned char>>();
  return {bytes.begin(), bytes.end()};
}

/// A value is a text or a number, or a list of those. A toggle is true or false.
std::vector<std::string> values_in(const Json& option) {
  if (option.is_boolean()) return std::vector<std::string>(option.get<bool>() ? 1 : 0);
  std::vector<std::string> values;
  for (const Json& value : option.is_array() ? option : Json::array({option}))
    values.push_back(value.is_number() ? value.dump() : value.get<std::string>());
  return values;
}

std::pair<Request, InputFiles> parse_request(std::string_view text) try {
  const Json json = Json::parse(text);
  for (const auto& [key, value] : json.items()) {
    const std::vector<std::string> known = {"format", "command", "operands", "options", "inputs"};
    if (std::ranges::count(known, key) == 0)
      throw InputError(fmt::format("a request has no key {}; {}", excerpt(key), suggestion(key, known)));
  }
  if (json.value("format", json_format) != json_format)
    throw InputError(fmt::format("this release reads requests of format {} only", json_format));
  Request request{json.at("command").get<std::string>(), json.value("operands", std::vector<std::string>{})};
  for (const auto& [name, option] : json.value("options", Members{})) {
    if (std::vector<std::string> values = values_in(option); !values.empty())
      request.options[name] = std::move(values);
  }
  std::map<std::string, std::string> inputs;
  for (const auto& [name, file] : json.value("inputs", Members{})) inputs[name] = file_in(file);
  return {std::move(request), InputFiles(inputs)};
} catch (const Json::exception& error) {
  throw InputError(fmt::format("can't read the request: {}", error.what()));
}

Json files_as_json(Answer& answer, const Job& job, const ByLog<std::vector<std::string>>& logs) {
  Json files = Json::object();
  if (job.command->kind < Command::Kind::recorded || job.options.is_dry_run) return files;
  add_files(answer, job, job.options.logs);
  for (const OutputFile& file : answer.files) {
    std::string bytes;
    file.write([&](std::string_view part) { bytes += part; });
    files[file.name] = file_as_json(bytes);
  }
  files["run.toml"] = record_of(job);
  const LogRows rows(CsvWriter(job.options.dialect), job.study().experiment.variants);
  for (const Log log : job.options.logs)
    files[rows.table(log).name + ".csv"] = rows.header(log) + join(logs[log], "");
  for (const auto& [path, digest] : job.study().inputs()) {
    if (const std::string name = kept_name(path, digest); name != path)
      files[name] =
          file_as_json(job.host.inputs->files.read(path, std::numeric_limits<std::uint64_t>::max()));
  }
  return files;
}

std::string answer_to(const Catalog& catalog, std::string_view text, RunOptions run, Cluster& cluster,
                      Request& question) {
  auto [request, files] = parse_request(text);
  OptionReader own(request, {});
  const RunOptions wanted = RunOptions::read(find_command(request.command), own, run.threads);
  run.threads = wanted.threads;
  run.simd = std::min(run.simd, wanted.simd);
  question = own.rest();
  Job job = prepare(
      catalog, question,
      {.inputs = std::make_shared<InputCache>(std::move(files)), .cluster = &cluster, .keeps_files = true});

  ByLog<std::vector<std::string>> logs;
  logs.items.fill(std::vector<std::string>(job.study().trials.size()));
  run.write_log = [&](Log log, std::size_t trial, std::string_view rows) { logs[log][trial] += rows; };
  Answer answer = execute(job, run);
  if (!cluster.leads()) return "{}";
  if (!answer.failure.empty()) answer.warnings.push_back(answer.failure);
  Json more = {{"format", json_format},
               {"status", answer.failure.empty() ? 3 * static_cast<int>(!answer.goals_are_met) : 1},
               {"input_warnings", job.warnings},
               {"input_notes", job.notes},
               {"files", files_as_json(answer, job, logs)}};
  if (const std::vector<Variant>& variants = job.study().experiment.variants; !variants.empty())
    more["house_rules"] = house_rules_as_json(variants.back());
  if (answer.replay != nullptr) more["replay"] = json_of(*answer.replay);
  std::string json;
  write_json(answer, job.host.front_end, [&](std::string_view part) { json += part; }, more);
  return json;
}

std::string error_answer(int status, Json error) {
  return Json{{"format", json_format}, {"status", status}, {"error", std::move(error)}}.dump(
      1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string answer_as_json(const Catalog& catalog, std::string_view request, const RunOptions& run,
                           Cluster& cluster) {
  Request question;
  try {
    return answer_to(catalog, request, run, cluster, question);
  } catch (const InputError& error) {
    Json refusal = {{"message", FrontEnd().word(error)}};
    if (const std::string file = error.origin.file(); !file.empty()) refusal["file"] = file;
    if (error.origin.line() > 0) refusal["line"] = error.origin.line();
    if (const std::string option = error.origin.option(); !option.empty()) refusal["option"] = option;
    return error_answer(2, std::move(refusal));
  } catch (const TrialFailed& failure) {
    return error_answer(1,
                        {{"message", failure.what()},
                         {"replay", json_of(replay_request(question, failure.variant(), failure.game()))}});
  } catch (const Interrupted& error) {
    return error_answer(130, {{"message", error.what()}});
  } catch (const RunError& error) {
    return error_answer(1, {{"message", error.what()}});
  }
}

}  // namespace popsim
