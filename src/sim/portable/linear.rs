//! The banded solve.

use super::rope::Rope;
use super::tuning::Index;

impl Rope {
    /// Adds a force and a stiffness that act on `a` times one node's position plus `b` times the next one's.
    #[allow(clippy::too_many_arguments, reason = "a struct would be garbage in the other languages")]
    pub(crate) fn add_spring(&mut self, i: Index, a: f64, b: f64, fx: f64, fy: f64, kxx: f64, kxy: f64, kyy: f64) {
        for j in i..i + 2 {
            let weight = if j == i { a } else { b };
            (self.rx[j], self.ry[j]) = (self.rx[j] + weight * fx, self.ry[j] + weight * fy);
            self.dxx[j] += weight * weight * kxx;
            self.dxy[j] += weight * weight * kxy;
            self.dyy[j] += weight * weight * kyy;
        }
        (self.uxx[i], self.uxy[i]) = (self.uxx[i] + a * b * kxx, self.uxy[i] + a * b * kxy);
        (self.uyx[i], self.uyy[i]) = (self.uyx[i] + a * b * kxy, self.uyy[i] + a * b * kyy);
    }

    /// Solves for every node's correction at once, by block elimination down the rope and substitution back up it.
    /// Returns the work of the forces over that correction, if there are contacts.
    pub(crate) fn solve_band(&mut self) -> f64 {
        let bends = self.tuning.bend_stiffness > 0.0;
        let mut work = 0.0;
        for i in 0..self.count {
            // The diagonal block gives way to its inverse, which is 0 for a pinned node.
            let (a, b, d) = (self.dxx[i], self.dxy[i], self.dyy[i]);
            let inverse = if self.is_pinned[i] { 0.0 } else { 1.0 / (a * d - b * b).max(1e-16 * a * d) };
            let (ixx, ixy, iyy) = (d * inverse, -b * inverse, a * inverse);
            (self.dxx[i], self.dxy[i], self.dyy[i]) = (ixx, ixy, iyy);
            let (pxx, pxy, pyx, pyy) = (self.uxx[i], self.uxy[i], self.uyx[i], self.uyy[i]);
            let (gxx, gxy) = (ixx * pxx + ixy * pyx, ixx * pxy + ixy * pyy);
            let (gyx, gyy) = (ixy * pxx + iyy * pyx, ixy * pxy + iyy * pyy);
            let (fx, fy) = (self.rx[i], self.ry[i]);
            if self.contact_count > 0 {
                work += ixx * fx * fx + 2.0 * ixy * fx * fy + iyy * fy * fy;
            }
            let j: Index = i + 1;
            self.dxx[j] -= pxx * gxx + pyx * gyx;
            self.dxy[j] -= pxx * gxy + pyx * gyy;
            self.dyy[j] -= pxy * gxy + pyy * gyy;
            self.rx[j] -= gxx * fx + gyx * fy;
            self.ry[j] -= gxy * fx + gyy * fy;
            if bends {
                let (re, im) = (self.far_re[i], self.far_im[i]);
                let (hxx, hxy) = (ixx * re + ixy * im, ixy * re - ixx * im);
                let (hyx, hyy) = (ixy * re + iyy * im, iyy * re - ixy * im);
                self.uxx[j] -= pxx * hxx + pyx * hyx;
                self.uxy[j] -= pxx * hxy + pyx * hyy;
                self.uyx[j] -= pxy * hxx + pyy * hyx;
                self.uyy[j] -= pxy * hxy + pyy * hyy;
                self.dxx[j + 1] -= re * hxx + im * hyx;
                self.dxy[j + 1] -= re * hxy + im * hyy;
                self.dyy[j + 1] -= re * hyy - im * hxy;
                self.rx[j + 1] -= hxx * fx + hyx * fy;
                self.ry[j + 1] -= hxy * fx + hyy * fy;
            }
        }
        let (mut dx, mut dy) = (0.0, 0.0);
        for i in (0..self.count).rev() {
            let mut fx = self.rx[i] - self.uxx[i] * dx - self.uxy[i] * dy;
            let mut fy = self.ry[i] - self.uyx[i] * dx - self.uyy[i] * dy;
            if bends {
                fx -= self.far_re[i] * self.rx[i + 2] - self.far_im[i] * self.ry[i + 2];
                fy -= self.far_im[i] * self.rx[i + 2] + self.far_re[i] * self.ry[i + 2];
            }
            dx = self.dxx[i] * fx + self.dxy[i] * fy;
            dy = self.dxy[i] * fx + self.dyy[i] * fy;
            (self.rx[i], self.ry[i]) = (dx, dy);
            self.next_x[i] += dx;
            self.next_y[i] += dy;
        }
        work
    }
}
