// The functions that web/src/engine/worker.ts calls, and those that it supplies in `Module.host`.

#include <emscripten.h>

#include "analysis/job/job.h"
#include "strategies/builtin_games.h"
#include "web/engine/parcel.h"

// clang-format off: the bodies are JavaScript.
EM_JS(void, popsim_progress, (double games, double all_games, bool may_stop_short), {
  Module.host.progress(games, all_games, Boolean(may_stop_short));
})
EM_JS(void, popsim_send, (int to, const char* at, std::size_t size), {
  Module.host.send(to, HEAPU8.slice(at, at + size));
})
// The worker makes this one suspend the module until the message is there.
EM_JS(void, popsim_receive, (int from), {
  return Module.host.receive(from).then((message) => { Module.parcel = message; });
})
// clang-format on

namespace popsim::web {
namespace {

/// Workers that share no memory. The page ends them all when one fails.
class WorkerCluster final : public Cluster {
 public:
  WorkerCluster(int rank, int size) : rank_(rank), size_(size) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  std::string exchange(std::string message, const Combine& combine) override {
    if (!leads()) {
      popsim_send(0, message.data(), message.size());
      return receive(0);
    }
    std::vector<std::string> messages{std::move(message)};
    for (int from = 1; from < size_; ++from) messages.push_back(receive(from));
    std::string reply = combine(std::move(messages));
    for (int to = 1; to < size_; ++to) popsim_send(to, reply.data(), reply.size());
    return reply;
  }

 private:
  static std::string receive(int from) {
    popsim_receive(from);
    return take_parcel();
  }

  int rank_;
  int size_;
};

const Catalog& catalog() {
  static const Catalog games = builtin_games();
  return games;
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void popsim_declare() { leave_parcel(declarations_as_json(catalog())); }

/// Takes the request from the parcel, and leaves the answer there.
extern "C" EMSCRIPTEN_KEEPALIVE void popsim_answer(int rank, int ranks) {
  WorkerCluster cluster(rank, ranks);
  const RunOptions options{.on_progress = [](const Progress& progress) {
    popsim_progress(progress.games, progress.all_games, progress.may_stop_short);
  }};
  leave_parcel(answer_as_json(catalog(), take_parcel(), options, cluster));
}

}  // namespace popsim::web
