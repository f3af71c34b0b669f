// popsim-mpi: the same program, with its games spread over the ranks of an MPI job.

#include <mpi.h>

#include <climits>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <sstream>
#include <thread>

#include "cli/program.h"
#include "sim/base/errors.h"

namespace {

using popsim::cli::Exit;

/// Every exchange is a gather and a broadcast, and so is leaving. A rank that fails therefore meets the
/// others at their next exchange, wherever they are, and ends the job for all. If a rank dies outright,
/// or an MPI call fails, MPI itself ends the job.
class MpiCluster final : public popsim::Cluster {
 public:
  MpiCluster() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  std::string exchange(std::string message, const Combine& combine) override {
    std::vector<std::string> messages = gather(going_on + message);
    std::string reply;
    if (leads()) {
      owes_reply_ = true;
      for (std::string& each : messages) {
        if (each.front() != going_on)
          throw popsim::RunError("rank " + std::to_string(&each - messages.data()) +
                                 " stopped: " + each.substr(1));
        each.erase(0, 1);
      }
      reply = going_on + combine(std::move(messages));
      owes_reply_ = false;
    }
    reply = broadcast(std::move(reply));
    if (reply.front() == going_on) return reply.substr(1);
    is_over_ = true;
    throw popsim::RunError("rank 0 has ended the job");
  }

  /// Each rank's last word. Rank 0 hears of a failure that only another rank met.
  void leave(const std::string& complaint) {
    if (is_over_) return;
    if (!owes_reply_) gather(leaving + complaint);
    broadcast({leaving});
  }

 private:
  static constexpr char going_on = '+';
  static constexpr char leaving = '-';

  /// MPI's blocking calls spin, which would starve a rank that shares a core with a waiting one.
  static void wait_for_all() {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;)
      std::this_thread::sleep_for(std::chrono::microseconds(100));
  }

  static int count_of(std::size_t bytes) {
    if (bytes > INT_MAX) {
      std::cerr << "popsim: a message between ranks is over 2 GB; play fewer variants at a time\n";
      MPI_Abort(MPI_COMM_WORLD, static_cast<int>(Exit::failed));
    }
    return static_cast<int>(bytes);
  }

  std::vector<std::string> gather(
      const std::string& message) {  // NOLINT(readability-make-member-function-const): it sends
    wait_for_all();
    const int length = count_of(message.size());
    std::vector<int> lengths(leads() ? size_ : 0);
    MPI_Gather(&length, 1, MPI_INT, lengths.data(), 1, MPI_INT, 0, MPI_COMM_WORLD);
    std::string all(count_of(std::accumulate(lengths.begin(), lengths.end(), std::size_t{0})), '\0');
    std::vector<int> offsets(lengths.size());
    std::exclusive_scan(lengths.begin(), lengths.end(), offsets.begin(), 0);
    MPI_Gatherv(message.data(), length, MPI_CHAR, all.data(), lengths.data(), offsets.data(), MPI_CHAR, 0,
                MPI_COMM_WORLD);

    std::vector<std::string> messages(lengths.size());
    for (std::size_t at = 0; at < lengths.size(); ++at) messages[at] = all.substr(offsets[at], lengths[at]);
    return messages;
  }

  static std::string broadcast(std::string message) {
    int length = count_of(message.size());
    MPI_Bcast(&length, 1, MPI_INT, 0, MPI_COMM_WORLD);
    message.resize(length);
    MPI_Bcast(message.data(), length, MPI_CHAR, 0, MPI_COMM_WORLD);
    return message;
  }

  int rank_ = 0;
  int size_ = 1;
  bool owes_reply_ = false;  ///< Rank 0 has gathered, and failed before it could broadcast.
  bool is_over_ = false;
};

int number_in(const char* variable) {
  const char* text = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets one
  return text == nullptr ? 0 : static_cast<int>(std::strtol(text, nullptr, 10));
}

/// Whether Slurm started several tasks and MPI joined none, so that each would play everything alone.
bool is_cut_off(const MpiCluster& cluster) {
  const bool is_one_of_several = number_in("SLURM_STEP_NUM_TASKS") > 1 || number_in("SLURM_PROCID") > 0;
  return cluster.size() == 1 && is_one_of_several && number_in("OMPI_COMM_WORLD_SIZE") == 0;
}

}  // namespace

int main(int argc, char** argv) {
  const popsim::cli::Console standard = popsim::cli::standard_console("popsim");
  int support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &support);
  MpiCluster cluster;
  if (is_cut_off(cluster)) {
    std::cerr
        << "popsim: Slurm started several tasks, but each is rank 0 of 1; start them with srun --mpi=pmix\n";
    MPI_Finalize();
    return static_cast<int>(Exit::bad_input);
  }
  if (cluster.size() == 1 && number_in("SLURM_NTASKS") > 1)
    standard.warn(
        "Slurm gave this job several tasks, but this is rank 0 of 1; start them with srun --mpi=pmix");

  std::ostringstream unheard;
  std::ostringstream complaint;
  const popsim::cli::Console console = cluster.leads() ? standard : popsim::cli::Console{unheard, complaint};
  const Exit status =
      popsim::cli::execute(popsim::cli::builtin_catalog(), {argv + 1, argv + argc}, console, cluster);

  // Warnings, which rank 0 gave too, come before the error.
  std::string last_line;
  std::istringstream lines(complaint.str());
  for (std::string line; std::getline(lines, line);) last_line = line;
  cluster.leave(last_line);
  MPI_Finalize();
  // mpirun reports the first status that is not 0, and that must be rank 0's.
  return cluster.leads() ? static_cast<int>(status) : 0;
}
