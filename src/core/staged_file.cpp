#include "core/staged_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace hawser {

OutputError cannot_write(const std::filesystem::path& path, std::string_view reason) {
  return OutputError(fmt::format("cannot write '{}': {}", path.string(), reason));
}

StagedFile::StagedFile(const std::filesystem::path& target) : target_(target) {
  namespace fs = std::filesystem;
  if (target.empty()) throw cannot_write(target, "the name is empty");
  std::error_code unknown;
  if (fs::exists(target, unknown)) {
    if (!fs::is_regular_file(target, unknown)) throw cannot_write(target, "not a regular file");
    // A rename would replace even a file that the user has protected.
    if (access(target.c_str(), W_OK) != 0) throw cannot_write(target, std::strerror(errno));
    target_ = fs::canonical(target);  // write through a link, not over it
  }
  // Process numbers repeat between the machines that share a folder; O_EXCL settles a clash.
  for (int attempt = 0;; ++attempt) {
    temporary_ = fmt::format("{}.{}-{}.partial", target_.string(), getpid(), attempt);
    unpublished_.emplace(temporary_.c_str());
    const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0) {
      close(descriptor);
      return;
    }
    if (errno != EEXIST) throw cannot_write(target, std::strerror(errno));
    unpublished_.reset();
  }
}

StagedFile::~StagedFile() {
  if (unpublished_) unlink(temporary_.c_str());
}

void StagedFile::publish() {
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    throw cannot_write(target_, std::strerror(errno));
  }
  unpublished_.reset();
}

}  // namespace hawser
