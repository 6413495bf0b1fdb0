#include "cable/cable.hpp"

#include <algorithm>
#include <utility>

#include "cable/pace.hpp"
#include "core/text.hpp"
#include "model/motorised.hpp"

namespace hawser::cable {
namespace {

constexpr std::array<EventKind, 6> doubtful_events{{
    {"span too short", "m",
     "has a span of under a quarter of a section, which is taken as too soft"},
    {"left its pulley", "deg", "would have left a pulley, which holds it on from then"},
    {"unwound", "m", "has unwound its drum, and hangs from its end there"},
    {event::centre_passed_through.what, "N",
     "was pressed through what it touches; make the contact stiffer"},
    {"below the seabed", "m", "is below the seabed, which does not bear a cable with no diameter"},
    {"step too long", "N",
     "did not follow its motor closely enough to trust its peaks; shorten the step"},
}};

std::vector<FrameId> frames_of(const Data& data, const LineWinches& winches) {
  std::vector<FrameId> frames;
  const auto add = [&](FrameId frame) {
    if (std::ranges::count(frames, frame) == 0) frames.push_back(frame);
  };
  for (const Point& point : data.points) add(point.at.frame);
  for (const Obstacle& obstacle : data.obstacles) add(obstacle.frame);
  if (data.breaking.nearest) add(data.breaking.nearest->frame);
  if (data.breaking.target.frame != earth) add(data.breaking.target.frame);
  for (const Winch* winch : {winches.at(0), winches.at(1)}) {
    if (winch && winch->data().compensator) add(winch->data().compensator->sensor.frame);
  }
  return frames;
}

const Body* free_bearer(const Model& model, FrameId frame) {
  for (std::size_t depth = 0; model.frames[frame].parent && depth < model.frames.size(); ++depth) {
    frame = *model.frames[frame].parent;
  }
  const auto found = std::ranges::find_if(model.bodies, [&](const Body& body) {
    return body.integrated_frame == frame && body.is_free();
  });
  return found == model.bodies.end() ? nullptr : &*found;
}

Needs needs_of(const Data& data, const LineWinches& winches, const Model& model) {
  const auto is_free = [&](FrameId frame) { return free_bearer(model, frame) != nullptr; };
  const auto terms = static_cast<int>(3 * data.spans.size() - 1);  // for each terminal and guide
  return {.inertia_terms = std::ranges::any_of(frames_of(data, winches), is_free) ? terms : 0};
}

// Each cable has its own stream, whatever else the model holds.
Random random_of(const Data& data, const Model& model) {
  std::uint64_t stream = 0;
  for (const char letter : lower_case(data.name)) {
    stream = Random(stream + static_cast<unsigned char>(letter)).bits();
  }
  return Random::stream(model.settings.seed, stream);
}

double lowest_without_seabed(const Rig& rig) {
  double lowest = unlimited;
  for (const Strand& strand : rig.strands()) {
    for (int node = 1; node <= strand.count(); ++node) {
      if (strand.is_held(node) || strand(&NodeBlock::seabed_stiffness, node) > 0) continue;
      lowest = std::min(lowest, strand.position(node).z());
    }
  }
  return lowest;
}

}  // namespace

Cable::Cable(std::shared_ptr<const Data> data, const LineWinches& winches, Assembly& assembly)
    : Substepped(frames_of(*data, winches), needs_of(*data, winches, assembly.model())),
      data_(std::move(data)),
      assembly_(assembly),
      spools_{Spool(winches.at(0)), Spool(winches.at(1))},
      breakage_(data_->breaking, random_of(*data_, assembly.model())),
      has_given_shape_(std::ranges::any_of(
          data_->spans, [](const Span& span) { return !span.control_points.empty(); })),
      can_sink_(data_->any_material([](const Material& one) { return one.drag_diameter == 0; })),
      are_trials_felt_(needs().inertia_terms > 0 || data_->collides() ||
                       assembly.model().settings.energy_audit),
      readings_(first_guide + data_->spans.size() - 1) {
  for (int terminal = 0; terminal < 2 * std::ssize(data_->spans); ++terminal) {
    const FrameId frame = data_->points[(terminal + 1) / 2].at.frame;
    if (frame != earth) riders_.push_back({terminal, free_bearer(assembly.model(), frame)});
  }
}

std::vector<Cable*> Cable::other_cables() const {
  std::vector<Cable*> others;
  for (const std::string& name : data_->other_cables) {
    if (auto* other = assembly_.find<Cable>(name)) others.push_back(other);
  }
  return others;
}

std::vector<const Element*> Cable::partners() const {
  const std::vector<Cable*> others = other_cables();
  return {others.begin(), others.end()};
}

void Cable::start(const Stage& given, std::span<double> /*states*/) {
  rig_ = std::make_unique<Rig>(*data_, assembly_.model().environment, given, frames(),
                               std::array{spools_[0].exists(), spools_[1].exists()});
  make_up_ = {rig_->rest_length(), rig_->section_count()};
  if (data_->collides()) contacts_ = std::make_unique<Contacts>(*data_, *rig_, frames());
  hanging_ = std::make_unique<Hanging>(*data_, *rig_, contacts_.get(), found_wrenches());
  for (Strand& strand : rig_->strands()) strand.sample_steady_flow();
  place_ends(given);
  if (has_given_shape_) {
    evaluate(given);
    rig_->refit(given);
  } else {
    hanging_->solve(given);
  }
  rig_->begin_twist(given);
  if (data_->strap_angle != 0 && !has_given_shape_) hanging_->solve(given);
  holds_static_loads_ = false;
}

void Cable::prepare(double /*step*/) {
  for (Rider& rider : riders_) {
    const FrameId frame = data_->points[(rider.terminal + 1) / 2].at.frame;
    rider.is_motorised = is_motorised(assembly_.model(), assembly_.elements(), frame);
  }
  if (!contacts_) return;
  std::vector<const Contacts*> partners;
  for (const Cable* other : other_cables()) partners.push_back(other->contacts_.get());
  contacts_->set_partners(std::move(partners));
}

void Cable::place_ends(const Stage& stage) const {
  if (rig_->is_fed()) {
    for (const int end : {0, 1}) rig_->set_payout(end, spools_[end].at(stage.time));
  }
  rig_->place_ends(stage);
}

void Cable::evaluate(const Stage& stage) const {
  const std::span<Vec6> wrenches = found_wrenches();
  for (Vec6& wrench : wrenches) wrench.setZero();
  rig_->find_inner_forces(stage);
  if (contacts_) contacts_->add_loads(stage, wrenches, !hanging_);
  breakage_.push(*rig_);
  rig_->find_loads(stage);
  rig_->add_wrenches(stage, wrenches);
}

void Cable::find_loads(const Stage& predicted) {
  if (!is_trial_ || are_trials_felt_) return evaluate(predicted);
  rig_->find_inner_forces(predicted);
  breakage_.push(*rig_);
  rig_->find_loads(predicted);
}

// Before the first step.
void Cable::pose(const Stage& stage) const {
  const bool is_hung = hanging_->is_solved_for(stage);
  if (stage.statics && is_hung && holds_static_loads_) return;
  if (stage.statics || !(is_hung || has_given_shape_ || breakage_.is_broken())) {
    hanging_->solve(stage);
  }
  holds_static_loads_ = stage.statics;
  if (!stage.statics) {
    place_ends(stage);
    rig_->set_velocities_between_ends();
    if (contacts_) contacts_->follow_nodes(0);
    evaluate(stage);
  }
  seat_riders(stage);
  measure(stage);
  restart_readings();
}

void Cable::seat_riders(const Stage& stage) const {
  for (Rider& rider : riders_) {
    const Terminal& end = rig_->terminals()[rider.terminal];
    rider.at = end.point().at;
    if (end.has_rim())
      rider.at.offset = stage.frames[rider.at.frame].rotation.transpose() * end.at().arm;
    rider.mass = rig_->end_mass(rider.terminal);
    rider.slide_momentum = rig_->slide_momentum(rider.terminal);
  }
}

// A guide does not take along the cable that slides through it: Σ p·a / M of the slide's
// acceleration is left out of the wrenches, and gives back that much of its two riders' inertia.
void Cable::free_slide(const Stage& stage, std::span<const Rider, 2> pair, Loads& loads) {
  const FrameId frame = pair[0].at.frame;
  const Vec3& spin = stage.frames[frame].angular_velocity;
  const double mass = pair[0].mass.axial + pair[1].mass.axial;
  Vec6 lever = Vec6::Zero();
  double known = 0;  // of Σ p·a
  for (const Rider& rider : pair) {
    const PointMotion point = stage.point(rider.at);
    lever += stacked(rider.slide_momentum, point.arm.cross(rider.slide_momentum));
    known += rider.slide_momentum.dot(rider.free_body ? Vec3(spin.cross(spin.cross(point.arm)))
                                                      : Vec3(stage.acceleration(point)));
  }
  loads.add_wrench(frame, known / mass * lever.head<3>(), known / mass * lever.tail<3>());
  if (pair[0].free_body) loads.add_inertia(frame, frame, -lever * lever.transpose() / mass);
}

void Cable::add_loads(const Stage& stage, Loads& loads) const {
  if (hanging_) pose(stage);
  add_wrenches(stage, loads);
  for (const Rider& rider : riders_) {
    const PointMotion point = stage.point(rider.at);
    if (rider.free_body) {
      loads.add_inertia(stage, point, rider.mass.matrix());
    } else {
      loads.add_force(point, -(rider.mass * stage.acceleration(point)));
    }
    if (rider.terminal > 0 && rider.terminal % 2 == 0) {
      free_slide(stage, std::span<const Rider, 2>(&rider - 1, 2), loads);
    }
  }
}

void Cable::measure(const Stage& stage) const {
  const auto guides = static_cast<int>(readings_.size()) - first_guide;
  const TensionRange range = rig_->tension_range();
  double greatest = range.greatest;
  const auto force_at = [&](int terminal) {
    Vec3 force = rig_->end_force(stage, terminal);
    greatest = std::max(greatest, rig_->end_tension(terminal, force));
    return force;
  };
  const Vec3 on_first = force_at(0);
  readings_[force1].pass(on_first.norm());
  readings_[force2].pass(force_at(2 * guides + 1).norm());
  for (int axis = 0; axis < 3; ++axis) readings_[fx + axis].pass(on_first[axis]);
  readings_[least_tension].pass(range.least);
  readings_[torsion].pass(std::abs(rig_->twist().torque()));
  if (contacts_) readings_[contact_force].pass(contacts_->total_force());
  for (int guide = 0; guide < guides; ++guide) {
    readings_[first_guide + guide].pass((force_at(2 * guide + 1) + force_at(2 * guide + 2)).norm());
  }
  readings_[tension].pass(greatest);
}

void Cable::restart_readings() const {
  for (Swing& reading : readings_) reading.begin_at(reading.value);
}

void Cable::bound_step(const Stage& /*stage*/, StepBound& bound) const {
  bound.springs.push_back(as_one_spring(*rig_));
}

double Cable::longest_substep() const {
  return std::min(data_->longest_substep, longest_stable_substep(*data_, *rig_));
}

void Cable::bound_substep(const Stage& stage, StepBound& bound) const {
  add_springs_on_bodies(*data_, *rig_, stage, bound);
}

void Cable::begin_step(const Stage& start, const Stage& end, double substep) {
  constexpr double damping_times_substep = 0.7;
  hanging_.reset();
  step_start_ = start.time;
  steps_per_second_ = 1 / (end.time - start.time);
  substep_ = substep;
  rig_->conditions().fastest_damping = damping_times_substep / substep;
  if (breakage_.plan_push(substep)) evaluate(start);
  for (Strand& strand : rig_->strands()) strand.sample_flow(*end.sea, end.time - start.time);
}

void Cable::move(const Stage& predicted, const RungeKuttaMove& move) {
  rig_->conditions().flow_share = (predicted.time - step_start_) * steps_per_second_;
  is_trial_ = !move.is_last();
  rig_->move(predicted, move);
  for (Spool& spool : spools_) spool.move(predicted, move);
  place_ends(predicted);
  if (contacts_) contacts_->follow_nodes(move.reach());
}

void Cable::end_step(const Stage& predicted) {
  rig_->conditions().flow_share = 1;
  seat_riders(predicted);
  for (Rider& rider : riders_) {
    if (rider.is_motorised) rider.foreseen = predicted.point(rider.at).position;
  }
}

void Cable::snap(const Stage& stage, bool is_ordered) {
  breakage_.snap(stage, *rig_, readings_[tension].value, is_ordered);
  if (contacts_) contacts_->follow_nodes(0);
  evaluate(stage);
  measure(stage);
}

Commit Cable::end_substep(const Stage& predicted) {
  measure(predicted);
  if (contacts_) contacts_->commit();
  breakage_.spend_push(substep_);
  const bool breaks = breakage_.is_due(predicted, readings_[tension].value, substep_);
  if (breaks) snap(predicted, false);
  rig_->lump_ends();
  const bool is_refitted = rig_->refit(predicted);
  if (is_refitted && contacts_) contacts_->follow_nodes(0);
  if (!breakage_.plan_push(substep_) && !is_refitted) {
    return breaks ? Commit::new_loads : Commit::same_loads;
  }
  evaluate(predicted);
  return Commit::new_loads;
}

// The tension that the cable's stiffness makes of the error in its motorised points' prediction.
double Cable::force_of_miss(const Stage& accepted) const {
  double stretch = 0;
  for (const Rider& rider : riders_) {
    if (!rider.foreseen) continue;
    const Vec3 miss = accepted.point(rider.at).position - *rider.foreseen;
    stretch += (rider.terminal % 2 == 0 ? -1 : 1) * miss.dot(rider.mass.along);
  }
  return stretch == 0 ? 0 : std::abs(stretch) * series_stiffness(*rig_);
}

void Cable::watch(const Stage& accepted, EventLog& events) {
  const bool is_slack = readings_[least_tension].least <= 0;
  const bool changes = std::exchange(was_slack_, is_slack) != is_slack;
  if (!breakage_.is_broken()) {
    slack_.update(!is_slack, changes ? rig_->slackest_stretch_rate() : 0, events);
  }

  constexpr double leaving_wrap = -5 * degree;
  auto note = [&, kind = 0](bool holds, double value) mutable {
    if (holds && !doubts_[kind]) events.add(doubtful_events[kind], value);
    doubts_[kind++] = holds;
  };
  double least_wrap = 0;
  for (int guide = 0; guide < std::ssize(rig_->slides()) && !breakage_.is_broken(); ++guide) {
    least_wrap = std::min(least_wrap, rig_->wrap_angle(guide));
  }
  const std::span<const Terminal> ends = rig_->terminals();
  const double sunk = can_sink_ ? -rig_->environment().depth - lowest_without_seabed(*rig_) : 0;
  note(rig_->has_short_section(), 0);
  note(least_wrap < leaving_wrap, least_wrap / degree);
  note(ends.front().is_unwound() || ends.back().is_unwound(), 0);
  note(contacts_ && contacts_->has_gone_through(accepted), readings_[contact_force].greatest);
  note(sunk > 0, sunk);

  constexpr double telling_share = 0.05;
  const double missed = breakage_.is_broken() ? 0 : force_of_miss(accepted);
  note(doubts_.back() || missed > telling_share * readings_[tension].greatest, missed);
}

void Cable::declare_events(EventLog& events) const {
  if (data_->breaking.force || data_->breaking.time) events.declare(event::broke);
  events.declare(slack_);
  for (const EventKind& kind : doubtful_events) events.declare(kind);
}

Commit Cable::commit(const Stage& accepted, EventLog& events) {
  const bool breaks = breakage_.is_due(accepted, readings_[tension].value, 0);
  if (breaks) snap(accepted, false);
  if (breakage_.is_broken() && !std::exchange(is_break_logged_, true)) {
    events.add(event::broke, breakage_.breaking_tension(), !data_->breaking.force);
  }
  watch(accepted, events);
  restart_readings();
  return breaks ? Commit::new_loads : Commit::same_loads;
}

void Cable::obey(const Order& /*order*/, const Stage& now, EventLog& events) {
  if (breakage_.is_broken()) return;
  snap(now, true);
  is_break_logged_ = true;
  events.add(event::broke, breakage_.breaking_tension(), true);
}

double Cable::stored_energy(const Stage& stage) const {
  return rig_->stored_energy(stage) + (contacts_ ? contacts_->energy() : 0);
}

// Where what was saved does not fit, the rest is left unread, which is how that is reported.
void Cable::exchange_history(Archive& archive) {
  Vec2 make_up = make_up_;
  archive(make_up);
  if (!make_up.isApprox(make_up_, 1e-12) || !rig_->exchange_history(archive)) return;
  if (archive.is_restoring()) hanging_.reset();
  breakage_.exchange_history(archive);
  if (contacts_) contacts_->exchange_history(archive);
  for (Spool& spool : spools_) spool.exchange_history(archive);
  for (Vec6& wrench : found_wrenches()) archive(wrench);
  for (Rider& rider : riders_)
    archive(rider.at.offset, rider.mass.normal, rider.mass.axial, rider.mass.along,
            rider.slide_momentum);
  for (Swing& reading : readings_) archive(reading.value, reading.least, reading.greatest);
  for (bool& doubt : doubts_) archive(doubt);
  slack_.exchange(archive);
  archive(was_slack_, is_break_logged_);
}

}  // namespace hawser::cable
