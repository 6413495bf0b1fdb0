#pragma once

#include <vector>

#include "criteria/judged_time.hpp"
#include "criteria/verdict.hpp"
#include "model/archive.hpp"
#include "model/events.hpp"
#include "model/model.hpp"

namespace hawser {

// Without patterns, every object is.
bool is_among(std::span<const ChannelPattern> objects, std::string_view name);

// What is known of one kind of event on one element: the first of them, or the greatest.
struct Sighting {
  enum class Purpose { impact_speed, required, forbidden, mishap };

  Purpose purpose;
  std::string_view what;
  std::string_view element;
  const CriteriaGroup* group;  // null for a mishap
  JudgedTime window;

  double since = 0;
  bool seen = false;
  double time = 0;
  double size = 0;

  std::string subject() const;
  void exchange(Archive& archive) { archive(since, seen, time, size); }
};

// A run's events under all of its model's criteria. Its size does not grow with the run.
class EventWatch {
 public:
  explicit EventWatch(const Model& model);

  void observe(const Event& event);

  // Impact speeds, required and forbidden events, and then the mishaps.
  void add_verdicts(double end, std::vector<Verdict>& verdicts) const;

  std::span<Sighting> sightings() { return sightings_; }

 private:
  void add_test(Sighting::Purpose purpose, std::string_view what, const CriteriaGroup* group);
  bool is(const Event& event, std::string_view what) const;
  bool is_excused(const Event& event, std::string_view what) const;

  const Model& model_;
  std::vector<Sighting> sightings_;
  std::vector<std::vector<std::size_t>> by_test_;  // places in sightings_; a test gives one verdict
  std::vector<std::vector<std::size_t>> by_element_;
  std::vector<std::vector<const CriteriaGroup*>> groups_on_;  // by element
};

}  // namespace hawser
