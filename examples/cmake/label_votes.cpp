// Turns the votes of 500 teachers on three queries into labels, under one budget.
#include <privacy/curator.h>

#include <iostream>

int main() {
  const pate::Votes votes({480, 15, 5, 10, 20, 470, 30, 460, 10}, 3);
  const pate::Budget budget = pate::Budget::gaussian(1, 1e-5);
  const pate::Mechanism noisy_argmax{.scale = budget.sigma_for(pate::kVoteSensitivityL2, votes.queries())};

  // A real program would store its ledger between the charge and the first answer.
  pate::Ledger ledger{"three queries", {}, {}};
  pate::Receipt receipt = ledger.charge({"", "label", pate::unit::kTeacher, budget.cost()});

  pate::Curator curator(budget, std::move(receipt), pate::Secret());
  for (int query = 0; query < votes.queries(); ++query)
    std::cout << "label " << curator.ask(votes, query, query, noisy_argmax).label.value() << '\n';
  std::cout << pate::in_english(pate::explain(curator.guarantee(pate::unit::kTeacher, "pate"))) << '\n';
}
