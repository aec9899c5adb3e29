import { Chapter } from './chapter.tsx';
import { InversionAttack } from './inversion.tsx';
import { MembershipAttack } from './membership.tsx';

export function Attacks() {
  return (
    <Chapter name="attacks">
      <InversionAttack />
      <MembershipAttack />
    </Chapter>
  );
}
