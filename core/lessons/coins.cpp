#include "lessons/coins.h"

#include <array>

#include "base/errors.h"
#include "learning/dice.h"
#include "lessons/steps.h"

namespace pate::lessons {

Toss toss_coins(bool truth, const Secret& secret) {
  Random random(secret, Purpose::kNoise);
  const bool first_heads = random.below(2) == 1;
  const bool second_heads = random.below(2) == 1;
  return {first_heads, second_heads, first_heads ? truth : second_heads};
}

CrowdSurvey survey_crowd(int people, double share, double epsilon, const Secret& secret) {
  constexpr int kFewest = 10;
  require_range({"crowd", "the size of the crowd"}, people, kFewest, 1e6);
  require_range({"true_share", "the true share"}, share, 0, 1);
  const RandomizedResponse protocol(2, epsilon);
  Random random(secret, Purpose::kNoise);
  Dice dice(Random(secret, Purpose::kPublic).next());

  CrowdSurvey survey{.keep_probability = protocol.keep_probability(),
                     .sizes = logarithmic_steps(kFewest, people, 40)};
  std::array<std::int64_t, 2> said{};
  int asked = 0;
  for (const int size : survey.sizes) {
    for (; asked < size; ++asked) ++said.at(protocol.randomize(dice.uniform() < share ? 1 : 0, random));
    survey.shares.push_back(protocol.estimate(said)[1]);
  }
  survey.said_yes = static_cast<double>(said[1]) / people;
  return survey;
}

}  // namespace pate::lessons
