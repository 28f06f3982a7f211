#include "runtime/mpi/lifetime.h"

#include "feedback/formats/environment.h"
#include "runtime/common/statistics.h"
#include "runtime/common/x86_64.h"
#include "runtime/mpi/agent.h"
#include "runtime/mpi/execution.h"
#include "runtime/mpi/homecoming.h"
#include "runtime/mpi/joining.h"
#include "runtime/mpi/mirror.h"
#include "runtime/mpi/watch.h"
#include "runtime/mpi/x86_64.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

// Whatever refers to this links the constructor below.
int parloom_mpi_ranks = 1;

namespace parloom::mpi {
namespace {

bool isLeading;
pthread_t leader;
pid_t leadingProcess;

[[noreturn]] void endProcess(int status) {
  for (;;)
    cpu::SystemCall{SYS_exit_group, {status}}.perform();
}

/// Never returns, so none of the program's constructors or exit handlers runs here.
[[noreturn]] void follow() {
  if (keptErrorOutput >= 0)
    dup2(keptErrorOutput, STDERR_FILENO);
  joinJob();
  // mpirun passes these to all ranks, and what they do is for the program on rank 0 to say.
  for (const int forwarded : {SIGUSR1, SIGUSR2, SIGALRM, SIGABRT})
    signal(forwarded, SIG_IGN);
  useMirror(true);
  for (;;) {
    Packet packet;
    packet.broadcast();
    Command command{};
    packet.take(command);
    if (command == Command::Leave)
      break;
    if (command == Command::RunNest) {
      Entry entry;
      entry.forEachField([&](auto &field) { packet.take(field); });
      execute(entry, 0);
    } else {
      obey(command, packet);
    }
  }
  leaveJob();
  endProcess(0);
}

/// After pthread_exit in main, the process ends with its last thread. That must not be one of ours.
void endLeader(void *) {
  if (!isLeading)
    return;
  bringAllHome();
  leaveForGood();
  endAgent();
}

void lead() {
  const parloom::cpu::FloatState floatState = parloom::cpu::FloatState::current();
  // MPI installs handlers that would change how the program ends.
  std::array<struct sigaction, NSIG> actions{};
  for (int signal = 1; signal < NSIG; ++signal)
    sigaction(signal, nullptr, &actions[signal]);
  startAgent();
  onAgent(joinJob);
  for (int signal = 1; signal < NSIG; ++signal)
    sigaction(signal, &actions[signal], nullptr);
  isLeading = true;
  leader = pthread_self();
  leadingProcess = getpid();
  pthread_atfork(bringAllHome, nullptr, [] { isLeading = false; });
  at_quick_exit(endRank);
  if (pthread_key_t key{}; pthread_key_create(&key, endLeader) == 0)
    pthread_setspecific(key, &leader);
  floatState.restore();
}

} // namespace

int keptErrorOutput = -1;

const char *rankInJob() {
  // A child of the program inherits the launcher's variables, but is no part of the job.
  return std::getenv(environment::mpiJoined) == nullptr ? std::getenv("PMIX_RANK") : nullptr;
}

void launchIfAsked(char **arguments) {
  const char *ranks = secure_getenv(environment::mpiLaunch);
  if (ranks == nullptr || std::getenv("PMIX_RANK") != nullptr)
    return;
  std::vector<const char *> words{
      "mpirun", "--quiet", "--use-hwthread-cpus",
      "-n",     ranks,     reinterpret_cast<const char *>(getauxval(AT_EXECFN))};
  do
    words.push_back(*++arguments);
  while (words.back() != nullptr);
  execvp(words[0], const_cast<char **>(words.data()));
  std::fprintf(stderr, "cannot run mpirun: %s\n", std::strerror(errno));
  endProcess(127);
}

// Not local, so that a shared library's copy of the runtime calls the executable's.
[[gnu::weak]] void beginRank(char **arguments) {
  launchIfAsked(arguments);
  const char *rank = rankInJob();
  if (rank == nullptr)
    return;
  const int error = errno;
  setenv(environment::mpiJoined, "1", 1);
  // UCX would look for the agent's descriptors in the program's table.
  setenv("UCX_POSIX_USE_PROC_LINK", "n", 0);
  const bool joins = mayJoinJob(rank);
  if (std::strcmp(rank, "0") != 0)
    joins ? follow() : endProcess(0);
  if (joins)
    lead();
  errno = error;
}

// During a watch the last system call does this, so the arrays last until then.
[[gnu::weak]] void endRank() {
  if (!isWatching())
    leaveForGood();
}

// Before the program's own constructors, and after its destructors.
[[gnu::constructor(101)]] static void construct(int, char **arguments) { beginRank(arguments); }
[[gnu::destructor(101)]] static void destruct() { endRank(); }

bool leadsJob() { return isLeading && pthread_equal(pthread_self(), leader) != 0; }

void leaveForGood() {
  if (!isLeading || getpid() != leadingProcess)
    return;
  isLeading = false;
  onAgent([] {
    Packet packet;
    packet.put(Command::Leave);
    packet.broadcast();
    leaveJob();
  });
}

} // namespace parloom::mpi

// These skip the destructors. mpirun would take an end without MPI_Finalize for a failure.
extern "C" __attribute__((weak, visibility("hidden"))) void _exit(int status) {
  if (parloom::mpi::leadsJob() && getpid() == parloom::mpi::leadingProcess)
    parloom::writeStatistics();
  parloom::mpi::endRank();
  parloom::mpi::endProcess(status);
}

extern "C" __attribute__((weak, visibility("hidden"))) void _Exit(int status) noexcept {
  _exit(status);
}
