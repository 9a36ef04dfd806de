#include "process.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <iterator>
#include <sstream>

namespace gnomon::test {

double Outcome::number(const std::string& name) const {
  const std::size_t line = ("\n" + out).find("\n" + name + ": ");
  if (line == std::string::npos) throw std::runtime_error("no \"" + name + "\" in:\n" + out + err);
  return std::stod(out.substr(line + name.size() + 2));
}

void wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      ADD_FAILURE() << "It never happened.";
      return;
    }
    usleep(200);
  }
}

Outcome run_in(const Folder& folder, std::vector<std::string> command, const Setting& setting) {
  if (setting.ranks > 0) {
    command.insert(command.begin(), {GNOMON_MPIEXEC, "-n", std::to_string(setting.ranks)});
    std::istringstream variables(GNOMON_MPI_ENVIRONMENT);
    command.insert(command.begin(), std::istream_iterator<std::string>(variables), {});
  }
  command.insert(command.begin(), setting.environment.begin(), setting.environment.end());
  command.insert(command.begin(), "/usr/bin/env");
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);

  const Folder logs;
  const std::string out = logs / "out", here = folder / ".";
  // Standard error comes through a pipe, or through a terminal of the test's own.
  std::array<int, 2> errors{};
  if (setting.on_terminal) {
    errors[0] = posix_openpt(O_RDWR | O_NOCTTY);
    if (errors[0] < 0 || unlockpt(errors[0]) != 0) throw std::runtime_error("no terminal");
    errors[1] = open(ptsname(errors[0]), O_WRONLY | O_NOCTTY);
  } else if (pipe(errors.data()) != 0) {
    throw std::runtime_error("no pipe");
  }

  // Made before the fork, because a signal may end the child before it does anything.
  const int log = open(out.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (log < 0) throw std::runtime_error("cannot make " + out);

  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot fork");
  if (child == 0) {
    const auto bytes = static_cast<rlim_t>(setting.file_size_limit);
    const rlimit limit{bytes, bytes};
    if (bytes > 0) setrlimit(RLIMIT_FSIZE, &limit);
    dup2(log, STDOUT_FILENO);
    dup2(errors[1], STDERR_FILENO);
    if (chdir(here.c_str()) == 0) execv(argv[0], argv.data());
    _exit(127);
  }
  close(log);
  close(errors[1]);
  if (setting.meanwhile) setting.meanwhile(child);
  std::string err;
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = read(errors[0], chunk.data(), chunk.size())) > 0;) {
    err.append(chunk.data(), size);
  }
  close(errors[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out), err};
}

Outcome run_gnomon(const Folder& folder, const std::string& arguments, const Setting& setting) {
  std::istringstream words(arguments);
  std::vector<std::string> command = {GNOMON_PROGRAM};
  command.insert(command.end(), std::istream_iterator<std::string>(words), {});
  return run_in(folder, command, setting);
}

}  // namespace gnomon::test
