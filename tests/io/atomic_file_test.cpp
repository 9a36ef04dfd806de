// Replacing files, and what is left when that is cut short.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <fstream>
#include <gnomon/io/atomic_file.hpp>
#include <thread>

#include "support/errors.hpp"
#include "support/process.hpp"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;

void put(
    const std::string& path, const std::string& text,
    const std::function<void()>& meanwhile = [] {}) {
  write_stream_atomically(path, [&](std::ostream& out) {
    out << text << std::flush;
    meanwhile();
  });
}

struct stat status_of(const std::string& path) {
  struct stat status = {};
  EXPECT_EQ(lstat(path.c_str(), &status), 0) << path;
  return status;
}

mode_t mode_of(const std::string& path) { return status_of(path).st_mode & 07777U; }

// The status of a copy of this process that does the work, as waitpid gives it.
int in_a_child(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(error_of(work) == "(nothing was thrown)" ? 0 : 1);
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

class AtomicFile : public testing::Test {
 protected:
  const Folder m_folder;
  const std::string m_path = m_folder.write("file", "old");
};

TEST_F(AtomicFile, KeepsTheModeAndShowsNothingMeanwhile) {
  for (const mode_t mode : {0600U, 0640U, 0666U, 0755U}) {
    chmod(m_path.c_str(), mode);
    write_atomically(m_path, [&](const std::string& temporary) {
      EXPECT_EQ(mode_of(temporary), 0600U);
      fs::remove(temporary);  // as some libraries do
      std::ofstream(temporary) << mode;
    });
    EXPECT_EQ(mode_of(m_path), mode);
    EXPECT_EQ(read_file(m_path), std::to_string(mode));
  }
  put(m_path, "new", [&] { chmod(m_path.c_str(), 0600); });
  EXPECT_EQ(mode_of(m_path), 0600U);
  const mode_t before = umask(027);
  put(m_folder / "fresh", "new");
  umask(before);
  EXPECT_EQ(mode_of(m_folder / "fresh"), 0640U);
}

TEST_F(AtomicFile, RefusesWhatIsReadOnlyOrNoRegularFile) {
  fs::create_symlink("file", m_folder / "link");
  for (const mode_t mode : {0400U, 0444U, 0555U}) {
    chmod(m_path.c_str(), mode);
    EXPECT_ERROR(put(m_path, "new"), "read-only", "chmod");
    EXPECT_ERROR(put(m_folder / "link", "new"), "read-only");
  }
  chmod(m_path.c_str(), 0600);
  const int stream = open(m_path.c_str(), O_WRONLY | O_APPEND);
  EXPECT_ERROR(put(concatenate("/dev/fd/", stream), "new"), "open stream");
  close(stream);
  EXPECT_ERROR(put(m_path, "new", [&] { chmod(m_path.c_str(), 0400); }), "read-only");
  EXPECT_EQ(read_file(m_path), "old");

  mkfifo((m_folder / "pipe").c_str(), 0600);
  fs::create_symlink("loop", m_folder / "loop");
  for (const char* name : {"pipe", "."})
    EXPECT_ERROR(put(m_folder / name, ""), "not a regular file");
  EXPECT_ERROR(put(m_folder / "loop", ""), "symbolic links");
  EXPECT_ERROR(put(m_folder / "none/", ""), "not the name of a file");
  EXPECT_ERROR(put("", ""), "not the name of a file");
  EXPECT_EQ(m_folder.list(), (Names{"file", "link", "loop", "pipe"}));
}

TEST_F(AtomicFile, WritesThroughSymbolicLinksAndSparesHardOnes) {
  fs::create_directory(m_folder / "sub");
  fs::create_symlink("../file", m_folder / "sub/inner");
  fs::create_symlink("sub/inner", m_folder / "outer");
  fs::create_symlink("sub/future", m_folder / "dangling");
  fs::create_hard_link(m_path, m_folder / "backup");
  put(m_folder / "outer", "new");
  put(m_folder / "dangling", "first");
  EXPECT_EQ(read_file(m_path), "new");
  EXPECT_EQ(read_file(m_folder / "sub/future"), "first");
  EXPECT_EQ(read_file(m_folder / "backup"), "old");
  for (const char* link : {"outer", "sub/inner", "dangling"})
    EXPECT_TRUE(fs::is_symlink(m_folder / link));
}

TEST_F(AtomicFile, KeepsOwnerAndGroupOrGivesAnotherGroupNothing) {
  if (chown(m_path.c_str(), 1234, 5678) != 0) GTEST_SKIP() << "Only root can give a file away.";
  chmod(m_path.c_str(), 0664);
  put(m_path, "new");
  EXPECT_EQ(status_of(m_path).st_uid, 1234U);
  EXPECT_EQ(status_of(m_path).st_gid, 5678U);

  chmod((m_folder / ".").c_str(), 0777);
  const auto as_user = [&](uid_t user) {
    return in_a_child([&] {
      if (setgid(user) != 0 || setuid(user) != 0) _exit(2);
      put(m_path, std::to_string(user));
    });
  };
  EXPECT_EQ(WEXITSTATUS(as_user(4321)), 1);
  EXPECT_EQ(as_user(1234), 0);
  EXPECT_EQ(read_file(m_path), "1234");
  EXPECT_EQ(mode_of(m_path), 0644U);
}

TEST_F(AtomicFile, KeepsTheAccessList) {
  // Version 2, then each entry's tag, rights and id. User 99 may read, and the group may not.
  const std::uint32_t list[] = {2, 0x60001, ~0U, 0x40002, 99, 0x4, ~0U, 0x40010, ~0U, 0x20, ~0U};
  const char* const name = "system.posix_acl_access";
  if (setxattr(m_path.c_str(), name, list, sizeof list, 0) != 0)
    GTEST_SKIP() << "This file system has no access lists.";
  put(m_path, "new");
  std::uint32_t found[std::size(list)] = {};
  getxattr(m_path.c_str(), name, found, sizeof found);
  EXPECT_TRUE(std::equal(std::begin(list), std::end(list), found));
}

TEST_F(AtomicFile, TakesTheLongestName) {
  std::string name = "a";
  while (name.size() < 255) name += "ρ";
  write_atomically(m_folder / name, [&](const std::string& temporary) {
    EXPECT_TRUE(mentions(temporary, {"ρ."}));
    std::ofstream(temporary) << "new";
  });
  EXPECT_EQ(read_file(m_folder / name), "new");
  EXPECT_ERROR(put(m_folder / (name + "a"), ""), "too long");
}

TEST_F(AtomicFile, OfTwoWritersTheLastWinsWhole) {
  std::atomic<int> stage = 0;
  std::thread slow([&] {
    EXPECT_NO_THROW(put(m_path, "slow", [&] {
      stage = 1;
      wait_until([&] { return stage == 2; });
    }));
  });
  wait_until([&] { return stage == 1; });
  put(m_path, "quick and longer");
  EXPECT_EQ(read_file(m_path), "quick and longer");
  stage = 2;
  slow.join();
  EXPECT_EQ(read_file(m_path), "slow");
  EXPECT_EQ(m_folder.list(), Names{"file"});
}

TEST_F(AtomicFile, ASignalLeavesNothingAndStillEndsTheProgram) {
  for (const int signal : {SIGTERM, SIGINT, SIGHUP, SIGPIPE, SIGUSR1}) {
    const int status = in_a_child([&] {
      std::signal(signal, SIG_DFL);
      put(m_path, "new", [&] { put(m_folder / "inner", "new", [&] { std::raise(signal); }); });
    });
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << signal;
    EXPECT_EQ(m_folder.list(), Names{"file"});
    EXPECT_EQ(read_file(m_path), "old");
  }
}

TEST_F(AtomicFile, LeavesAProgramsOwnHandlersAlone) {
  static volatile std::sig_atomic_t caught = 0;
  void (*const own)(int) = [](int) { caught = 1; };
  const auto on_term = std::signal(SIGTERM, own), on_hup = std::signal(SIGHUP, SIG_IGN),
             on_int = std::signal(SIGINT, SIG_DFL);
  put(m_path, "new", [] {
    std::raise(SIGTERM);
    std::raise(SIGHUP);
  });
  EXPECT_TRUE(caught == 1);
  put(m_path, "new", [] { in_a_child([] { std::raise(SIGINT); }); });
  EXPECT_EQ(read_file(m_path), "new");
  EXPECT_EQ(std::signal(SIGTERM, on_term), own);
  EXPECT_EQ(std::signal(SIGHUP, on_hup), SIG_IGN);
  EXPECT_EQ(std::signal(SIGINT, on_int), SIG_DFL);
}

}  // namespace
}  // namespace gnomon::test
