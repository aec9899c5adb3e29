#include "privacy/curator.h"

#include <algorithm>

#include "base/errors.h"

namespace pate {

Curator::Curator(Budget budget, Receipt receipt, const Secret& secret, Tap tap)
    : budget_(std::move(budget)), random_(secret, Purpose::kNoise), tap_(std::move(tap)) {
  if (!receipt.covers(budget_.cost()))
    throw BudgetError(say("receipt_too_small", "the ledger was charged less than this job costs"));
  if (tap_) void_because_ = "its noise was open to a test";
  if (secret.is_seeded())
    void_because_ = "the run was seeded, so anyone with the seed can take the noise away";
}

void Curator::pay(const Charge& charge) {
  budget_.spend(charge);
  if (curtain_opened_ && void_because_.empty()) void_because_ = "queries were chosen after seeing raw votes";
}

std::vector<std::int64_t> Curator::add_noise(std::span<const std::int64_t> exact, const Charge& charge) {
  std::vector<std::int64_t> noisy(exact.begin(), exact.end());
  for (std::int64_t& value : noisy) value += sample_noise(charge.noise, charge.scale, random_);
  if (tap_) tap_(charge, exact, noisy);
  return noisy;
}

std::vector<std::int64_t> Curator::measure(std::span<const std::int64_t> exact, const Charge& charge) {
  pay(charge);
  return add_noise(exact, charge);
}

int Curator::top(std::span<const std::int64_t> counts, const Charge& charge) {
  return random_argmax(measure(counts, charge), random_);
}

std::vector<int> Curator::randomize(std::span<const int> answers, const RandomizedResponse& protocol) {
  pay(protocol.charge());
  std::vector<int> randomized;
  for (const int answer : answers) randomized.push_back(protocol.randomize(answer, random_));
  return randomized;
}

bool Curator::can_ask(const Mechanism& mechanism) const {
  return budget_.affordable(mechanism.charges()) > 0;
}

Answer Curator::ask(const Votes& votes, int query, std::uint64_t identity, const Mechanism& mechanism) {
  if (const auto stored = asked_.find(identity); stored != asked_.end()) return stored->second;
  if (!can_ask(mechanism))
    throw BudgetError(say("no_more_answers", "the budget is spent, so the teachers answer no more"));

  Exchange exchange;
  exchange.counts.assign(votes.raw(query).begin(), votes.raw(query).end());
  if (mechanism.kind == Mechanism::Kind::kConfident) {
    const std::int64_t top_count = *std::max_element(exchange.counts.begin(), exchange.counts.end());
    exchange.noisy_top = measure({&top_count, 1}, mechanism.threshold_charge()).front();
  }
  Answer answer;
  if (!exchange.noisy_top || static_cast<double>(*exchange.noisy_top) >= mechanism.threshold) {
    exchange.noisy_counts = measure(exchange.counts, mechanism.answer_charge());
    answer.label = exchange.label = random_argmax(exchange.noisy_counts, random_);
    if (mechanism.noise() == Noise::kGaussian) answer.noisy_counts = exchange.noisy_counts;
  }
  exchanges_.push_back(std::move(exchange));
  return asked_[identity] = answer;
}

void Curator::pass(std::span<const Share> batches, double sigma,
                   const std::function<ClippedSum(const Share&)>& sum,
                   const std::function<void(std::span<const std::int64_t>)>& step) {
  const Charge charge = gradient_charge(sigma);
  pay(charge);
  for (const Share& batch : batches) step(add_noise(sum(batch).raw(), charge));
}

std::span<const Exchange> Curator::look_behind_the_curtain() {
  curtain_opened_ = curtain_opened_ || !exchanges_.empty();
  return exchanges_;
}

Guarantee Curator::guarantee(std::string_view unit, std::string_view method) const {
  return {budget_.epsilon(),   budget_.delta(), std::string(unit),
          std::string(method), void_because_,   budget_.charges()};
}

}  // namespace pate
