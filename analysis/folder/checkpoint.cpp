#include "analysis/folder/checkpoint.h"

#include <fmt/core.h>

#include <fstream>

#include "analysis/folder/file.h"

namespace popsim {
namespace {

constexpr std::size_t digest_size = 16;
// Many times what a record and a variant's tallies take.
constexpr std::uint64_t most_bytes_besides_tallies = 200U << 20U;
constexpr std::uint64_t most_bytes_a_variant = 400U << 10U;

constexpr const char* no_checkpoint = "it is damaged, or no checkpoint at all";
constexpr const char* wrong_checksum = "it is damaged: its checksum doesn't match";

Checkpoint::SavedTally read_tally(ByteReader& in, std::int64_t format) {
  const std::string name(in.text());
  if (format > 1)
    return {name, static_cast<int>(in.number(0, std::numeric_limits<int>::max())), Tally::load(in)};
  // Format 1 stores the series by position, and has no attempts.
  std::vector<std::string> own_metrics(in.number(0, Figures::most_own_metrics));
  for (std::string& metric : own_metrics) metric = in.text();
  return {name, 0, Tally::load_by_position(in, std::move(own_metrics))};
}

}  // namespace

void Checkpoint::write(const Write& out, const Study* study) const {
  Digest digest;
  const auto put = [&](std::string_view bytes) {
    digest.add(bytes);
    out(bytes);
  };
  ByteWriter head;
  head.number(format);
  head.text(record);
  head.number(static_cast<int>(is_finished));
  head.number(static_cast<int>(is_forced));
  for (const auto& [header, segments] : logs.items) {
    head.text(header);
    head.number(segments.size());
    for (const LogSegment& segment : segments) {
      head.number(segment.trial);
      head.number(segment.size);
    }
  }
  put(heading);
  put(head.bytes());

  const auto put_tally = [&](const std::string& name, int attempt, const Tally& tally) {
    ByteWriter part;
    part.text(name);
    part.number(attempt);
    tally.save(part);
    put(part.bytes());
  };
  for (const auto& [name, attempt, tally] : tallies) put_tally(name, attempt, tally);
  if (study != nullptr) {
    study->save([&](TallyPlace place, const Tally& tally) {
      put_tally(study->trials[place.trial].variant.name, place.attempt, tally);
    });
  }
  out(digest.hex());
}

Checkpoint Checkpoint::read(const std::filesystem::path& file, std::size_t variants) {
  if (!begins_with(file, heading)) throw InputError(no_checkpoint);
  const std::uint64_t size = std::filesystem::file_size(file);
  if (size > most_bytes_besides_tallies + variants * most_bytes_a_variant)
    throw InputError(fmt::format("it has {} MB, far more than this run would save", size >> 20U));
  std::string checksum(digest_size, '\0');
  std::ifstream(file, std::ios::binary)
      .seekg(-std::ssize(checksum), std::ios::end)
      .read(checksum.data(), digest_size);
  if (digest_of(file, size - digest_size) != checksum) throw InputError(wrong_checksum);
  return decode(read_bytes(file, size));
}

Checkpoint Checkpoint::decode(std::string_view bytes) {
  if (!bytes.starts_with(heading) || bytes.size() < heading.size() + digest_size)
    throw InputError(no_checkpoint);
  const std::string_view body = bytes.substr(0, bytes.size() - digest_size);
  if (Digest().add(body).hex() != bytes.substr(body.size())) throw InputError(wrong_checksum);

  constexpr std::int64_t any = std::int64_t{1} << 60;
  ByteReader in(body.substr(heading.size()));
  const std::int64_t found = in.number(1, any);
  if (found > format) {
    throw InputError(fmt::format(
        "it has format {}, from a later release, and this one reads formats up to {}", found, format));
  }
  Checkpoint checkpoint;
  checkpoint.record = in.text();
  checkpoint.is_finished = in.number(0, 1) == 1;
  checkpoint.is_forced = found > 1 && in.number(0, 1) == 1;
  for (const Log log : First<Log>(found < 3 ? 1 : 2)) {  // Formats 1 and 2 have no log of events.
    auto& [header, segments] = checkpoint.logs[log];
    header = in.text();
    for (std::size_t left = in.size(); left > 0; --left)
      segments.push_back(
          {in.number(LogSegment::unwanted, any), static_cast<std::uint64_t>(in.number(0, any))});
  }
  if (found == 1) static_cast<void>(in.size());  // the number of tallies
  while (!in.at_end()) checkpoint.tallies.emplace_back(read_tally(in, found)).tally.pack();
  return checkpoint;
}

}  // namespace popsim
