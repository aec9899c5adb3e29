#pragma once

#include <memory>

#include "api/request.h"
#include "base/context.h"
#include "methods/reservation.h"

namespace pate {

// Private data that a job spends on, for the host to find its ledger by.
struct Source {
  Input input;
  std::string records_path{};  // for votes, where the records behind them lay
};

// What a job will cost. It is settled before any noise is drawn.
struct Bill {
  std::string what;
  Cost cost;
  std::string unit;
  bool is_private;
  std::vector<Source> sources;

  [[nodiscard]] Ledger::Entry entry(std::string time) const {
    return {std::move(time), what, unit, cost, is_private};
  }
};

// A job that has read its inputs and passed every check that needs no noise. Nothing has been spent: the host
// may show its cost and warnings, wait for its storage, or drop it.
template <typename Result>
class Prepared {
 public:
  using Work = std::function<Result(const Reservation&, std::unique_ptr<Curator>, const Context&)>;

  Prepared(std::string what, std::string_view unit, std::vector<Source> sources, Reservation reservation,
           const Secret& secret, Work work)
      : bill_{std::move(what), reservation.budget.cost(), std::string(unit), !secret.is_seeded(),
              std::move(sources)},
        reservation_(std::move(reservation)),
        secret_(secret),
        work_(std::move(work)) {}

  // A copy would draw the same noise twice.
  Prepared(Prepared&&) noexcept = default;
  Prepared& operator=(Prepared&&) noexcept = default;

  [[nodiscard]] const Bill& bill() const { return bill_; }

  // They were also told to the context, as they came up.
  [[nodiscard]] const std::vector<Message>& warnings() const { return warnings_; }

  // Once only. `tap` is for tests and audits.
  Result execute(Receipt receipt, const Context& context, Curator::Tap tap = {}) && {
    auto curator =
        std::make_unique<Curator>(reservation_.budget, std::move(receipt), secret_, std::move(tap));
    return std::exchange(work_, nullptr)(reservation_, std::move(curator), context);
  }

  // Checks the request, and runs `prepare` with a context that keeps its warnings.
  template <typename Prepare>
  static Prepared from(const Request& request, const Context& context, const Prepare& prepare) {
    request.require_whole();
    std::vector<Message> warnings;
    Context listening = context;
    listening.warn = [&](const Message& warning) { context.warn(warnings.emplace_back(warning)); };
    Prepared prepared = prepare(listening);
    prepared.warnings_ = std::move(warnings);
    return prepared;
  }

 private:
  Bill bill_;
  Reservation reservation_;
  Secret secret_;
  Work work_;
  std::vector<Message> warnings_;
};

}  // namespace pate
