#include "sweep/case_run.hpp"

#include <fmt/core.h>

#include "core/sha256.hpp"
#include "core/sudden_end.hpp"
#include "core/version.hpp"
#include "groups/read_model.hpp"
#include "results/hdf5.hpp"
#include "run/run.hpp"

namespace hawser {
namespace {

std::string fingerprint_of_text(std::string_view version, std::string_view input) {
  return sha256(fmt::format("{}\n{}", version, input));
}

bool holds_complete_run(const std::filesystem::path& result, const std::string& fingerprint) {
  const InputError damaged(fmt::format("'{}' is damaged; remove it", result.string()));
  const CrashOrHangMeans blame(damaged);
  try {
    const hdf5::Handle file = hdf5::open_file(result);
    const std::vector<std::string> input = hdf5::read_texts(file, "input");
    const std::string version = hdf5::text_attribute(file, "hawser_version").value_or("");
    return hdf5::text_attribute(file, "status") == status_name(RunStatus::complete) &&
           input.size() == 1 && fingerprint_of_text(version, input.front()) == fingerprint;
  } catch (const hdf5::Failure&) {
    return false;
  }
}

CaseRecord record_of_run(const Model& model, const std::optional<std::filesystem::path>& result) {
  CaseRecord record;
  const auto note = [&](const Diagnostic& remark) {
    if (remark.severity == Severity::warning) record.warnings.push_back(remark.message);
  };
  for (const Diagnostic& remark : model.remarks) note(remark);
  RunOutcome outcome = run_model(model, {result, note});

  record.status = status_name(outcome.status);
  record.message = outcome.message;
  for (const EventTally::Entry& event : outcome.events) {
    record.events[fmt::format("{} {}", model.elements[event.element].name, event.kind->what)] +=
        event.count;
  }
  if (!record.complete()) return record;
  for (const ChannelSummary& channel : outcome.channels) {
    record.channels.push_back({channel.path, channel.unit, channel.extremes});
  }
  record.verdicts = std::move(outcome.verdicts);
  return record;
}

}  // namespace

Model read_case(const Study& study, const Case& one) {
  return read_model(study.model, {study.overrides_of(one), study.allow_plugins});
}

std::string fingerprint_of(const Model& model) {
  return fingerprint_of_text(program_version(), model.resolved_text);
}

bool is_done(const Study& study, const Case& one) {
  return read_record(study, one).complete() &&
         (study.summary_only || holds_complete_run(study.result_path(one), one.fingerprint));
}

CaseRecord run_case(const Study& study, const Case& one) {
  try {
    const Model model = read_case(study, one);
    if (fingerprint_of(model) != one.fingerprint) {
      return {"failed", "its input or the program has changed since the sweep was planned"};
    }
    return record_of_run(model,
                         study.summary_only ? std::nullopt : std::optional(study.result_path(one)));
  } catch (const OutputError&) {
    throw;
  } catch (const Error& error) {
    return {"failed", error.message()};
  } catch (const std::exception& error) {
    return {"failed", error.what()};
  }
}

}  // namespace hawser
