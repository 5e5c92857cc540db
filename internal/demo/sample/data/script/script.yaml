# The curriculum script: what answers are graded against, and what 'tracebook tutor' says.

- id: Q1
  topic: Circuits
  difficulty: easy
  concept: series-circuits
  max_score: 3
  information: A bulb lights when current flows through it, around a closed loop from one end of the battery to the other.
  question: Two bulbs are connected in series with a battery. Why do both go out when one of them is unscrewed?
  ideal: A series circuit has only one path for the current. Removing a bulb leaves a gap that opens the circuit. No current can flow through the other bulb.
  aspects:
    - id: Q1a
      text: A series circuit has only one path for the current.
      hint: How many paths can the current take in a series circuit?
      prompt: In a series circuit, the number of paths for the current is ...?
      elaboration: The bulbs are joined one after the other, so a series circuit has only one path for the current.
    - id: Q1b
      text: Removing a bulb leaves a gap that opens the circuit.
      hint: What is left in the loop where the bulb used to be?
      prompt: Removing a bulb leaves a gap, so the circuit is no longer closed but ...?
      elaboration: The bulb is part of the loop. Removing it leaves a gap, and the circuit is open.
    - id: Q1c
      text: No current can flow through the other bulb.
      hint: What does the second bulb need in order to light?
      prompt: What can no longer flow through the other bulb?
      elaboration: Current needs a complete loop, so none can flow through the other bulb.
  good:
    - There is a single loop, so a gap anywhere breaks the circuit and stops the current everywhere.
    - Both bulbs are on the same path, and taking one out opens it, so charge cannot flow.
  bad:
    - The first bulb uses up the electricity before it reaches the second.
    - The battery goes flat when a bulb is removed.
  student_questions:
    - question:
        - What does series mean?
        - What is a series circuit?
      answer: Parts are in series when they are joined end to end, like the links of a chain.
    - question: What is current?
      answer: Current is the flow of electric charge around a circuit.
  summary: A series circuit is a single path. A gap anywhere in it stops the current everywhere, so both bulbs go out.

- id: Q2
  topic: Heat
  difficulty: medium
  concept: conduction
  max_score: 3
  information: Heat moves from warmer things to cooler ones. Your skin senses how quickly it gains or loses heat.
  question: A metal spoon and a wooden spoon have been in the same room all day. Why does the metal one feel colder?
  ideal: Both spoons are at the same temperature as the room. Metal is a better conductor of heat than wood. Heat flows out of your hand faster into the metal.
  aspects:
    - id: Q2a
      text: Both spoons are at the same temperature as the room.
      hint: What would a thermometer show for each spoon?
      prompt: After a day in the room, the temperature of the two spoons is ...?
      elaboration: Things left in a room reach its temperature, so neither spoon is really colder.
    - id: Q2b
      text: Metal is a better conductor of heat than wood.
      hint: Which of the two materials lets heat pass through it easily?
      prompt: Compared with wood, metal is a better ...?
      elaboration: Metal is a good conductor of heat, and wood is an insulator.
    - id: Q2c
      text:
        - Heat flows out of your hand faster into the metal.
        - Heat flows out of your hand into the metal more quickly.
      hint: Which way does heat move when you touch the spoon, and how quickly?
      prompt: Heat flows out of your hand into the metal more ...?
      elaboration: Your hand is warmer than both spoons, and it loses heat faster to the metal.
  good:
    - Their temperatures are equal, but metal conducts heat away from the skin quickly and wood is an insulator.
    - Your warm hand loses heat faster to a good conductor, although neither spoon is colder.
  bad:
    - Metal is naturally colder than wood.
    - Cold flows out of the metal into your hand.
  student_questions:
    - question: What is a conductor?
      answer: A conductor is a material that heat passes through easily.
  summary: The spoons are equally warm. Metal feels colder because it conducts heat out of your hand faster.

- id: Q3
  topic: Forces
  difficulty: hard
  concept: balanced-forces
  max_score: 3
  information: An object speeds up only while the forces on it are unbalanced.
  question: Why does a skydiver stop speeding up after falling for a while?
  ideal: Air resistance grows as the skydiver falls faster. The upward drag becomes equal to the downward weight. With balanced forces there is no acceleration, so the speed stays constant.
  aspects:
    - id: Q3a
      text:
        - Air resistance grows as the skydiver falls faster.
        - Air resistance increases as the skydiver falls faster.
      hint: What happens to the push of the air as the speed rises?
      prompt: As the skydiver falls faster, air resistance ...?
      elaboration: A faster skydiver hits more air each second, so air resistance grows.
    - id: Q3b
      text: The upward drag becomes equal to the downward weight.
      hint: Which two forces act on the skydiver, and how do their sizes compare?
      prompt: In the end the upward drag is equal to the skydiver's ...?
      elaboration: The weight stays the same, and the drag grows until it is equal to the weight.
    - id: Q3c
      text:
        - With balanced forces there is no acceleration, so the speed stays constant.
        - With balanced forces the acceleration is zero.
      hint: What does an object do when the forces on it cancel?
      prompt: With balanced forces the acceleration is ...?
      elaboration: Balanced forces give no acceleration, so the speed stays constant.
  good:
    - Drag increases with speed until it balances gravity, and then the skydiver falls at terminal velocity.
    - When air resistance matches the weight the net force is zero and the speed is steady.
  bad:
    - Gravity runs out or gets weaker near the ground.
    - The skydiver becomes lighter while falling.
  student_questions:
    - question: What is drag?
      answer: "Drag is another name for air resistance: the push of the air against something that moves through it."
  summary: Drag grows with speed until it balances the weight. From then on the skydiver falls at a steady speed, the terminal velocity.

- id: Q4
  topic: Matter
  difficulty: medium
  concept: density
  max_score: 3
  information: Density is mass divided by volume. Steel is about eight times as dense as water.
  question: A steel nail sinks in water. Why does a steel ship float?
  ideal: The hull is hollow and holds a large volume of air. The average density of the ship is less than the density of water. The ship displaces enough water for the upthrust to equal its weight.
  aspects:
    - id: Q4a
      text: The hull is hollow and holds a large volume of air.
      hint: What fills most of the space inside the hull?
      prompt: The hull is hollow and holds a large volume of ...?
      elaboration: A ship is a thin shell of steel around a large volume of air.
    - id: Q4b
      text: The average density of the ship is less than the density of water.
      hint: Compare the mass of the whole ship with its volume. How does that compare with water?
      prompt: Compared with water, the average density of the ship is ...?
      elaboration: Steel and air together have an average density less than that of water.
    - id: Q4c
      text: The ship displaces enough water for the upthrust to equal its weight.
      hint: What does the water that is pushed aside do to the ship?
      prompt: The ship sinks lower until the upthrust is equal to its ...?
      elaboration: The ship displaces water until the upthrust is equal to its weight.
  good:
    - Steel and air together are less dense than water, so the buoyant force can support the weight.
    - The hollow shape pushes aside its own weight of water before it is fully under.
  bad:
    - Big things float and small things sink.
    - The engines hold the ship up.
  student_questions:
    - question: What is upthrust?
      answer: Upthrust is the upward push of a liquid on an object in it.
  summary: A hollow ship is less dense on average than water, so it displaces its own weight of water and floats.

- id: Q5
  topic: Matter
  difficulty: medium
  concept: changes-of-state
  max_score: 3
  information: Water can be a solid, a liquid or a gas, and changes state when it is warmed or cooled.
  question: Why do drops of water appear on the outside of a cold glass?
  ideal: The air contains water vapour. The cold glass cools the air that touches it. The vapour condenses from a gas into liquid drops.
  aspects:
    - id: Q5a
      text: The air contains water vapour.
      hint: Where else, apart from inside the glass, is there water?
      prompt: The air contains water as an invisible gas, called ...?
      elaboration: There is always some water vapour in the air, though you cannot see it.
    - id: Q5b
      text:
        - The cold glass cools the air that touches it.
        - The cold glass makes the air that touches it colder.
      hint: What happens to the air next to the glass?
      prompt: The cold glass makes the air that touches it ...?
      elaboration: The air that touches the cold glass loses heat to it and cools.
    - id: Q5c
      text: The vapour condenses from a gas into liquid drops.
      hint: What is the change from gas to liquid called?
      prompt: "The vapour turns from a gas into liquid drops: it ...?"
      elaboration: Cooled vapour condenses from a gas into liquid drops.
  good:
    - Water vapour in the air loses energy at the cold surface and condenses.
    - Moisture in the air is cooled by the glass and turns from gas to liquid.
  bad:
    - The drink leaks through the glass.
    - The ice melts and climbs over the edge.
  student_questions:
    - question: What is vapour?
      answer: Water vapour is water in the form of a gas.
  summary: "The drops come from the air: its water vapour is cooled by the glass and condenses."

- id: Q6
  topic: Energy
  difficulty: hard
  concept: energy-transfers
  max_score: 3
  information: Energy is never made or destroyed. It only moves from one store to another.
  question: Why does a dropped ball bounce a little less high each time?
  ideal: Gravitational potential energy becomes kinetic energy as the ball falls. At each bounce some energy is transferred to heat and sound. The ball has less energy left, so it rises to a lower height.
  aspects:
    - id: Q6a
      text: Gravitational potential energy becomes kinetic energy as the ball falls.
      hint: What kind of energy does the ball have at the top, and what kind just before it lands?
      prompt: As the ball falls, its potential energy becomes ...?
      elaboration: As the ball falls, gravitational potential energy becomes kinetic energy.
    - id: Q6b
      text: At each bounce some energy is transferred to heat and sound.
      hint: You can hear each bounce. Where does that energy come from?
      prompt: At each bounce some energy is transferred to sound and ...?
      elaboration: Each bounce squashes the ball and shakes the floor, which transfers energy to heat and sound.
    - id: Q6c
      text: The ball has less energy left, so it rises to a lower height.
      hint: What decides how high the ball can climb?
      prompt: With less energy left, the ball rises to a height that is ...?
      elaboration: Height takes energy. The ball has less left after each bounce, so it rises less far.
  good:
    - Part of its kinetic energy warms the ball and the floor and makes sound, so less is left to become potential energy.
    - Energy is conserved, but each impact spreads some to the surroundings and the ball cannot climb as high.
  bad:
    - The energy is destroyed when the ball hits the floor.
    - Gravity gets stronger with every bounce.
  student_questions:
    - question: What is kinetic energy?
      answer: Kinetic energy is the energy that something has because it moves.
  summary: Each bounce transfers some of the ball's energy to heat and sound, so less is left to lift it.
