package twinvm.benchmarks.suite;

/** Bounces particles in a box: reads and writes of instance and static fields. */
public final class Particles {
    private static final int WALL = 10_000;
    private static int bounces;

    private int x;
    private int y;
    private int speedX;
    private int speedY;
    private long distance;

    private Particles(XorshiftRandom generator) {
        x = generator.nextInt(WALL);
        y = generator.nextInt(WALL);
        speedX = generator.nextInt(400) - 200;
        speedY = generator.nextInt(400) - 200;
    }

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        XorshiftRandom generator = new XorshiftRandom();
        Particles[] all = new Particles[200];
        for (int i = 0; i < all.length; i++) {
            all[i] = new Particles(generator);
        }
        bounces = 0;
        for (int tick = 0; tick < 600; tick++) {
            for (Particles particle : all) {
                particle.move();
            }
        }
        long hash = bounces;
        for (Particles particle : all) {
            hash = hash * 31 + particle.x + particle.y + particle.distance;
        }
        return Checksum.expect(2_446_616_199_718_515_624L, hash);
    }

    private void move() {
        speedY--;
        x += speedX;
        y += speedY;
        distance += speedX * speedX + speedY * speedY;
        if (x < 0 || x > WALL) {
            speedX = -speedX;
            x += speedX;
            bounces++;
        }
        if (y < 0 || y > WALL) {
            speedY = -speedY;
            y += speedY;
            bounces++;
        }
    }
}
