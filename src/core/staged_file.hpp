#pragma once

#include <filesystem>
#include <optional>

#include "core/error.hpp"
#include "core/sudden_end.hpp"

namespace hawser {

OutputError cannot_write(const std::filesystem::path& path, std::string_view reason);

// A file that is written under a temporary name beside its target, and takes the target's place
// only when whole. Until `publish`, an earlier file of that name is untouched.
class StagedFile {
 public:
  explicit StagedFile(const std::filesystem::path& target);  // throws OutputError
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  const std::filesystem::path& path() const { return temporary_; }
  void publish();  // throws OutputError

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::optional<RemovedOnSuddenEnd> unpublished_;
};

}  // namespace hawser
