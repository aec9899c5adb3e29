#pragma once

#include <memory>

#include "api/request.h"
#include "base/context.h"
#include "data/sketch.h"
#include "methods/reservation.h"

namespace pate {

// Private data that a job spends on, for the host to find its ledger by.
struct Source {
  Input input;
  Sketch sketch{};
  std::string records_path{};  // for votes, where the records behind them lay
};

// What a job will cost. It is settled before any noise is drawn.
struct Bill {
  std::string what;
  LedgerUnit unit;
  std::vector<Source> sources;
  Purchase purchase{};
  std::int64_t result_bytes = 0;  // enough to store its files
  Cost cost{};
  double mu = 0;
  bool is_private = true;

  [[nodiscard]] Ledger::Entry entry(std::string time) const {
    return {std::move(time), what, unit, cost, is_private, mu, purchase};
  }
};

// A job that has read its inputs and passed every check that needs no noise. Nothing has been spent: the host
// may show its cost and warnings, wait for its storage, or drop it.
class Preparation {
 public:
  using Reserve = std::function<Reservation(double delta)>;

  // The bill's cost is filled in. With `reserve`, the job can make do with a smaller δ.
  Preparation(Bill bill, Reservation reservation, const Secret& secret, Reserve reserve);

  // A copy would draw the same noise twice.
  Preparation(Preparation&&) noexcept = default;
  Preparation& operator=(Preparation&&) noexcept = default;

  [[nodiscard]] const Bill& bill() const { return bill_; }

  // They were also told to the context, as they came up.
  [[nodiscard]] const std::vector<Message>& warnings() const { return warnings_; }

  // Unless the request named a δ, takes no larger a share of the cap's δ than of its ε.
  void keep_within(Cost cap);

 protected:
  void price();
  void describe(const Request& request, std::vector<Message> warnings);

  Bill bill_;
  Reservation reservation_;
  Secret secret_;

 private:
  Reserve reserve_;
  std::vector<Message> warnings_;
};

template <typename Result>
class Prepared : public Preparation {
 public:
  using Work = std::function<Result(const Reservation&, std::unique_ptr<Curator>, const Context&)>;

  Prepared(Preparation preparation, Work work)
      : Preparation(std::move(preparation)), work_(std::move(work)) {}

  // Once only. `tap` is for tests and audits. If it throws Swamped, less was spent than was charged.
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
    prepared.describe(request, std::move(warnings));
    return prepared;
  }

 private:
  Work work_;
};

}  // namespace pate
